ovl65_runtime_library(core)
