cmake_minimum_required(VERSION 3.20)
project(workbench NONE)
find_package(ovl65 REQUIRED)
enable_testing()

file(GLOB listings CONFIGURE_DEPENDS *.bas)
ovl65_add_basic_program(workbench NAME STATS SOURCES ${listings})
ovl65_add_disk(workbench_disk IMAGE stats.po PROGRAM workbench)
ovl65_add_test(workbench TARGET workbench_disk INPUT tour.txt EXPECT .87836 "> QUIT")
