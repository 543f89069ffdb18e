; How a program with cc65's start-up code ends after a failed load.

        .export ovl_cc65_exit

RESET_VECTOR = $03F2
EXIT_FAILURE = 1

; The vector leads to exit(), and from then on past the destructors, which may fail to load too.
.proc ovl_cc65_exit
        lda #EXIT_FAILURE
        ldx #0
        jmp (RESET_VECTOR)
.endproc
