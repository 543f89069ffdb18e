cmake_minimum_required(VERSION 3.20)
project(toolbox NONE)
find_package(ovl65 REQUIRED)
enable_testing()

file(GLOB sources CONFIGURE_DEPENDS *.c)
ovl65_add_program(toolbox SOURCES ${sources} C_OPTIONS -O)
ovl65_add_disk(toolbox_disk IMAGE toolbox.po PROGRAM toolbox)
ovl65_add_test(toolbox TARGET toolbox_disk INPUT demo.txt EXPECT MCMLXXVII "493 512 678")
