; Overlays in a program that has none of cc65's start-up code.

        .include "ovl65.inc"

MLI     = $BF00
COUT    = $FDED

        jsr ovl_start
        .repeat 2
        jsr print_a
        jsr print_b
        .endrepeat
        jsr ovl_stop
        jsr MLI
        .byte $65
        .addr quit_parameters

OVERLAY_BEGIN
.proc print_a
        lda #'A' | $80
        jmp COUT
.endproc
.proc print_b
        lda #'B' | $80
        jmp COUT
.endproc
OVERLAY_END

        .rodata
quit_parameters:
        .byte 4, 0, 0, 0, 0, 0, 0
