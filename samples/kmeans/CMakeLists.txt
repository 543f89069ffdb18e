cmake_minimum_required(VERSION 3.20)
project(kmeans NONE)
find_package(ovl65 REQUIRED)
enable_testing()

ovl65_add_basic_program(kmeans SOURCES kmeans.bas)
ovl65_add_disk(kmeans_disk IMAGE kmeans.po PROGRAM kmeans)
ovl65_add_test(kmeans TARGET kmeans_disk INPUT tour.txt EXPECT "60 POINTS" "DOTS APART")
