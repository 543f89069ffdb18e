; Starts the overlay loader before any other constructor of a cc65 program, and stops it after
; the last destructor.

        .include "core/loader.inc"
        .importzp sp
        .import ovl_stack_top
        .constructor ovl_cc65_start, 32
        .destructor ovl_cc65_stop, 1

        .segment "ONCE"

; crt0 has put the C stack at the top of memory, where an area may lie.
.proc ovl_cc65_start
        lda #<ovl_stack_top
        sta sp
        lda #>ovl_stack_top
        sta sp+1
        jmp ovl_start
.endproc

        .code

.proc ovl_cc65_stop
        jmp ovl_stop
.endproc
