; The console's overlays, and what C cannot say.

        .include "ovl65.inc"
        .export _one, _two, _three, _other, _crash
        .export _open_file, _close_every_file, _call_deep, _call_with_bank, _ticks
        .export _start_program := _exec
        .import popax, _exec
        .interruptor count_tick

MLI             = $BF00
LEVEL           = $BF94
TICK_ANSWER     = $C0C2
CARD_SWITCHES   = $C080
CARD_PROBE      = $D000
DRIVER_SCRATCH  = $3A

; Returns its number only if the bytes at its far end have arrived. They pack to about a half.
.macro routine name, number, size
        .proc name
        lda last
        ldx #0
        rts
        .repeat size, n
        .byte <((n / 2 * (n / 2 + number)) / 8 .mod 253 * (n / 16 & 1))
        .endrepeat
last:   .byte number
        .endproc
.endmacro

OVERLAY_BEGIN
        routine _one, 1, 2100
        routine _two, 2, 1300
        routine _three, 3, 100
.proc _crash
        nop
        brk
.endproc
OVERLAY_END

OVERLAY_BEGIN
        routine _other, 4, 600
OVERLAY_END

        .data

_ticks: .res 2
create_parameters:
        .byte 7
create_path:
        .word 0
        .byte $C3, $06, 0, 0, 1, 0, 0, 0, 0
open_parameters:
        .byte 3
open_path:
        .word 0
open_buffer:
        .word 0
        .byte 0
close_parameters:
        .byte 1, 0
old_stack:
        .res 1
old_probe:
        .res 1

        .code

; Creates it first. Returns ProDOS's error.
.proc _open_file
        sta open_buffer
        stx open_buffer+1
        jsr popax
        sta open_path
        stx open_path+1
        sta create_path
        stx create_path+1
        jsr MLI
        .byte $C0
        .addr create_parameters
        jsr MLI
        .byte $C8
        .addr open_parameters
        ldx #0
        rts
.endproc

.proc _close_every_file
        ldx LEVEL
        lda #0
        sta LEVEL
        jsr MLI
        .byte $CC
        .addr close_parameters
        stx LEVEL
        rts
.endproc

; Recurses until the stack pointer is A or less, and calls `one` from there.
.proc _call_deep
        sta old_stack
        tsx
        cpx old_stack
        bcc bottom
        jsr _call_deep
        rts
bottom: jmp _one
.endproc

; Calls `one` with the language card set by the switch at A. Returns 0 if that changes the bank
; or the disk drivers' zero page.
.proc _call_with_bank
        tax
        lda CARD_SWITCHES,x
        lda CARD_PROBE
        sta old_probe
        ldx #5
:       txa
        sta DRIVER_SCRATCH,x
        dex
        bpl :-
        jsr _one
        ldy CARD_PROBE
        bit CARD_SWITCHES
        cpy old_probe
        bne changed
        tay
        ldx #5
:       txa
        cmp DRIVER_SCRATCH,x
        bne changed
        dex
        bpl :-
        inx
        tya
        rts
changed:
        lda #0
        tax
        rts
.endproc

.proc count_tick
        lda TICK_ANSWER
        asl a
        bcc done
        inc _ticks
        bne done
        inc _ticks+1
done:   rts
.endproc
