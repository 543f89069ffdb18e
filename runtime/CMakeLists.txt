file(GLOB_RECURSE formats CONFIGURE_DEPENDS *_format.inc)
foreach(format ${formats})
  ovl65_constants_header(${format})
endforeach()

file(GLOB parts CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(part ${parts})
  get_filename_component(folder ${part} DIRECTORY)
  add_subdirectory(${folder})
endforeach()

ovl65_share(overlays ${PROJECT_SOURCE_DIR}/overlays/*)
