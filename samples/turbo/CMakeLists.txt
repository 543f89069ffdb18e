cmake_minimum_required(VERSION 3.20)
project(turbo NONE)
find_package(ovl65 REQUIRED)
enable_testing()

ovl65_add_program(turbo SOURCES turbo.c C_OPTIONS -O)
ovl65_add_test(turbo MACHINE ii+ EXPECT "Two is back" Three)
