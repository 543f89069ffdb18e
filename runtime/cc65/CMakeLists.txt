ovl65_runtime_library(cc65)
ovl65_share(include include/*.h)
ovl65_share(asminc asminc/*.inc)
