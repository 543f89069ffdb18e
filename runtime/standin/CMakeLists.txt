# The stand-in firmware is one ROM image, share/ovl65/standin.rom.
file(GLOB sources CONFIGURE_DEPENDS *.s)
ovl65_assemble(objects ${sources})
add_custom_command(
  OUTPUT ${OVL65_SHARE}/standin.rom
  COMMAND ${LD65} -C ${CMAKE_CURRENT_SOURCE_DIR}/rom.cfg -o ${OVL65_SHARE}/standin.rom ${objects}
  DEPENDS ${objects} rom.cfg
  VERBATIM)
add_custom_target(runtime_standin ALL DEPENDS ${OVL65_SHARE}/standin.rom)
ovl65_share(. ${PROJECT_SOURCE_DIR}/emulator/mame/bridge.lua) # the other file that `run` needs
