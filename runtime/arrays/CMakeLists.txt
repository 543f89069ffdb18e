ovl65_runtime_library(arrays)
add_custom_command(OUTPUT small_cache.o APPEND DEPENDS ../core/page_cache.s)
add_custom_command(OUTPUT small_cache_disk.o APPEND DEPENDS ../core/page_disk.s)

# The ampersand patch: the library linked at two addresses, to learn what must be relocated,
# then wrapped in its loader. Compiled programs carry the bare image.
set(load_address 6800)
set(patch "${OVL65_SHARE}/VIRT.MEM.OBJ#06${load_address}")
set(sources ${CMAKE_CURRENT_SOURCE_DIR}/patch)
set(libraries ${OVL65_SHARE}/lib/arrays.lib ${OVL65_SHARE}/lib/core.lib)
ovl65_assemble(head ${sources}/resident.s)
set(link_resident ${LD65} -C ${sources}/resident.cfg ${head} ${libraries})
set(assemble ${CA65} -t apple2 --cpu 6502 -I ${PROJECT_SOURCE_DIR}/runtime -I . --bin-include-dir .)
file(GLOB inputs CONFIGURE_DEPENDS patch/* *.inc)

# CMake allows no '#' in the name of an output, so the file is copied to its place as a last step.
add_custom_command(
  OUTPUT patch.bin
  COMMAND ${link_resident} -S 0 -o resident.bin -m resident.map
  COMMAND ${link_resident} -S 256 -o shifted.bin
  COMMAND ${CMAKE_COMMAND} -DLOW=resident.bin -DHIGH=shifted.bin -DOUTPUT=relocations.inc
          -P ${sources}/relocations.cmake
  COMMAND ${assemble} -o image.o ${sources}/image.s
  COMMAND ${LD65} -C ${sources}/loader.cfg -o image.bin image.o
  COMMAND ${CMAKE_COMMAND} -E copy image.bin ${OVL65_SHARE}/lib/array-patch.bin
  COMMAND ${assemble} -o loader.o ${sources}/loader.s
  COMMAND ${LD65} -C ${sources}/loader.cfg -S 0x${load_address} -o patch.bin loader.o
  COMMAND ${CMAKE_COMMAND} -E copy patch.bin ${patch}
  DEPENDS ${head} ${libraries} ${inputs} runtime_arrays runtime_core
  VERBATIM)
add_custom_target(array_patch ALL DEPENDS patch.bin)
