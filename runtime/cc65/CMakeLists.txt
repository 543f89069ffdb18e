ovl65_runtime_library(cc65)
ovl65_share(include include/*.h)
ovl65_share(asminc asminc/*.inc)

ovl65_assemble(objects ${CMAKE_CURRENT_SOURCE_DIR}/launcher/launcher.s
               ${PROJECT_SOURCE_DIR}/runtime/core/loader_explain.s)
set(config ${CMAKE_CURRENT_SOURCE_DIR}/launcher/launcher.cfg)
set(launcher ${OVL65_SHARE}/lib/cc65-launcher.bin)
add_custom_command(
  OUTPUT ${launcher}
  COMMAND ${LD65} -C ${config} -o ${launcher} ${objects}
  DEPENDS ${objects} ${config}
  VERBATIM)
add_custom_target(runtime_cc65_launcher ALL DEPENDS ${launcher})
