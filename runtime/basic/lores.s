; Low-resolution graphics. The coordinates are checked as the ROM checks them, in the same order.
.include "basic/runtime.inc"

LORES_LIMIT = 48

.code
illegal:
        jmp IQERR

; Out: X = the coordinate, SAVED_Y
.proc need_cell
        sty SAVED_Y
        jsr basic_need_byte
        cpx #LORES_LIMIT
        bcs illegal
        rts
.endproc

.proc need_second_cell
        jsr need_cell
        stx LINE_END_H
        stx LINE_END_V
        rts
.endproc

handler OP_CELL
        jsr need_cell
        stx FIRST
        jmp basic_next

handler OP_PLOT
        jsr need_second_cell
        jsr PLOT_AT
        jmp basic_next_saved

handler OP_SCRN
        jsr need_second_cell
        txa
        ldy FIRST
        jsr SCRN
        jmp basic_byte_result

handler OP_SPAN
        jsr need_second_cell
        cpx FIRST
        bcs :+
        lda FIRST
        sta LINE_END_H
        sta LINE_END_V
        stx FIRST
:       jmp basic_next

handler OP_HLIN
        jsr need_cell
        jsr HLIN_AT
        jmp basic_next_saved

handler OP_VLIN
        jsr need_cell
        jsr VLIN_AT
        jmp basic_next_saved
