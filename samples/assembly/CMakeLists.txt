cmake_minimum_required(VERSION 3.20)
project(assembly NONE)
find_package(ovl65 REQUIRED)
enable_testing()

ovl65_add_program(tables SOURCES tables.s)
ovl65_add_test(tables EXPECT "169 196 225" "32 64 128")
