; Pairs of overlays of exact sizes, which return at once, and bare ProDOS calls to compare with.
; The file "code" fills them, so that they pack as real code does.

        .include "ovl65.inc"
        .export _overlays, _bare_open, _bare_read, _bare_close
        .import popax

MLI             = $BF00
UNIT_OVERHEAD   = 5             ; one slot and the stamp

.macro pair first, second, size
        OVERLAY_BEGIN
        .proc first
        rts
        .incbin "code", 0, size - ::UNIT_OVERHEAD - 1
        .endproc
        .proc second
        rts
        .incbin "code", size, size - ::UNIT_OVERHEAD - 1
        .endproc
        OVERLAY_END
.endmacro

        pair small_1, small_2, 512
        pair medium_1, medium_2, 2048
        pair large_1, large_2, 8192

        .rodata
_overlays:
        .addr small_1, small_2, medium_1, medium_2, large_1, large_2

        .bss
buffer: .res 1024 + 255

        .data
open_parameters:
        .byte 3
path:   .word 0
        .word (buffer + 255) & $FF00
file:   .byte 0
mark_parameters:
        .byte 2, 0
mark:   .byte 0, 0, 0
read_parameters:
        .byte 4, 0
address:
        .word 0
length: .word 0, 0
close_parameters:
        .byte 1, 0

        .code

.proc _bare_open
        sta path
        stx path+1
        jsr MLI
        .byte $C8
        .addr open_parameters
        ldx file
        stx mark_parameters+1
        stx read_parameters+1
        stx close_parameters+1
        ldx #0
        rts
.endproc

.proc _bare_read
        sta mark
        stx mark+1
        jsr popax
        sta length
        stx length+1
        jsr popax
        sta address
        stx address+1
        jsr MLI
        .byte $CE
        .addr mark_parameters
        jsr MLI
        .byte $CA
        .addr read_parameters
        rts
.endproc

.proc _bare_close
        jsr MLI
        .byte $CC
        .addr close_parameters
        rts
.endproc
