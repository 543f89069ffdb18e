; The loader's ProDOS buffer. The linker puts this segment on a page boundary.

        .export ovl_buffer

        .segment "OVLBUFFER"
ovl_buffer:
        .res 1024
