cmake_minimum_required(VERSION 3.20)
project(terrain NONE)
find_package(ovl65 REQUIRED)
enable_testing()

ovl65_add_program(terrain SOURCES main.c jobs.c C_OPTIONS -O OPTIONS --reserve hgr1)
ovl65_add_disk(terrain_disk IMAGE terrain.po PROGRAM terrain SIZE 140K)
ovl65_add_test(terrain TARGET terrain_disk EXPECT RIDGES REJECT "WORLD: "
               OPTIONS --type RUMQ --screenshot terrain.png)
