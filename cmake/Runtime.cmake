# Rules that build the 6502 side into share/ovl65.

find_program(CA65 ca65 REQUIRED)
find_program(AR65 ar65 REQUIRED)
find_program(LD65 ld65 REQUIRED)

# Assemble sources for the NMOS 6502 and set OBJECTS in the caller.
# Includes are named from runtime/, as in "core/mli.inc".
function(ovl65_assemble OBJECTS)
  file(GLOB_RECURSE includes CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/runtime/*.inc)
  set(objects)
  foreach(source ${ARGN})
    get_filename_component(stem ${source} NAME_WE)
    file(RELATIVE_PATH relative ${PROJECT_SOURCE_DIR}/runtime ${source})
    set(object ${CMAKE_CURRENT_BINARY_DIR}/${stem}.o)
    add_custom_command(
      OUTPUT ${object}
      COMMAND ${CA65} -g -t apple2 --cpu 6502 -I . -o ${object} ${relative}
      WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/runtime
      DEPENDS ${source} ${includes}
      VERBATIM)
    list(APPEND objects ${object})
  endforeach()
  set(${OBJECTS} ${objects} PARENT_SCOPE)
endfunction()

# Make share/ovl65/lib/NAME.lib from the .s files of the current folder.
function(ovl65_runtime_library NAME)
  file(GLOB sources CONFIGURE_DEPENDS *.s)
  ovl65_assemble(objects ${sources})
  set(library ${OVL65_SHARE}/lib/${NAME}.lib)
  file(MAKE_DIRECTORY ${OVL65_SHARE}/lib)
  add_custom_command(
    OUTPUT ${library}
    COMMAND ${CMAKE_COMMAND} -E rm -f ${library}
    COMMAND ${AR65} a ${library} ${objects}
    DEPENDS ${objects}
    VERBATIM)
  add_custom_target(runtime_${NAME} ALL DEPENDS ${library})
endfunction()

# Copy the files that match the patterns into share/ovl65/FOLDER.
function(ovl65_share FOLDER)
  file(GLOB files CONFIGURE_DEPENDS ${ARGN})
  foreach(file ${files})
    get_filename_component(name ${file} NAME)
    configure_file(${file} ${OVL65_SHARE}/${FOLDER}/${name} COPYONLY)
  endforeach()
endfunction()

# Give the host the constants of a ca65 include: each "NAME = value" line of x_format.inc
# becomes an enumerator in generated/x_format.h.
function(ovl65_constants_header INCLUDE)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${INCLUDE})
  get_filename_component(stem ${INCLUDE} NAME_WE)
  file(READ ${INCLUDE} text)
  string(REGEX REPLACE ";[^\n]*" "" text "\n${text}")
  string(REPLACE "$" "0x" text "${text}")
  string(REGEX MATCHALL "\n[A-Z][A-Z0-9_]*[ \t]*=[^\n]*" definitions "${text}")
  list(JOIN definitions "," body)
  file(CONFIGURE OUTPUT ${OVL65_GENERATED}/generated/${stem}.h
       CONTENT "// Generated from ${stem}.inc.\n#pragma once\nenum {${body}\n};\n" @ONLY)
endfunction()
