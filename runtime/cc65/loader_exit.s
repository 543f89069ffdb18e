; How a program with cc65's start-up code ends after a failed load.

        .export ovl_cc65_exit
        .import _exit, ovl_stop

RESET_VECTOR = $03F2
EXIT_FAILURE = 1

        .data
first_time:
        .byte 1

        .code

; An atexit handler or a destructor may fail to load in its turn. By then cc65 has pointed the
; reset vector past them.
.proc ovl_cc65_exit
        lsr first_time
        bcc again
        lda #EXIT_FAILURE
        ldx #0
        jmp _exit
again:  jsr ovl_stop
        jmp (RESET_VECTOR)
.endproc
