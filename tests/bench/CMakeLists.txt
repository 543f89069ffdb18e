# Each section_NAME.c is the section NAME.
file(GLOB sections CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} section_*.c)
list(TRANSFORM sections REPLACE "section_(.*)\\.c" "SECTION(\\1)\n")
list(JOIN sections "" sections)
file(CONFIGURE OUTPUT ${OVL65_GENERATED}/generated/sections.def CONTENT "${sections}")

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(ovl65_bench ${sources})
target_link_libraries(ovl65_bench PRIVATE ovl65_test_support)
