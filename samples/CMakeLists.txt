# Every sample. Each folder is also a project of its own, which can be copied as a starting point.
cmake_minimum_required(VERSION 3.20)
project(ovl65_samples NONE)
enable_testing()

file(GLOB samples CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(sample ${samples})
  get_filename_component(folder ${sample} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
