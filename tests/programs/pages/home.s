        .export ovl_home
        .rodata
ovl_home:
        .byte 14, "/WORK/CALL.000"
