; The load counters, by their names in C.

        .export ovl_counts, _ovl_loads, _ovl_disk_loads

        .data
ovl_counts:
_ovl_loads:
        .res 4
_ovl_disk_loads:
        .res 4
