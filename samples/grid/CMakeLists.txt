cmake_minimum_required(VERSION 3.20)
project(grid NONE)
find_package(ovl65 REQUIRED)
enable_testing()

ovl65_add_disk(grid STARTUP grid.bas)
ovl65_add_test(grid OPTIONS --type "E50,60\\n3.25\\nQ" EXPECT "SAVED IN" REJECT ERROR)
