; Where the loader's BRK handler ends.
.include "basic/rom.inc"
.export ovl_fatal

.code
ovl_fatal:
        jmp BI_WARM_START
