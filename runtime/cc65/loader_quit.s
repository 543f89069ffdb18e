; How a program without cc65's start-up code ends after a failed load.

        .include "core/loader.inc"
        .include "core/mli.inc"
        .export ovl_quit

.proc ovl_quit
        jsr ovl_stop
        mli MLI_QUIT, parameters
parameters:
        .byte 4, 0, 0, 0, 0, 0, 0
.endproc
