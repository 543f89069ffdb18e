; Graphics statements. The coordinates are checked as the ROM checks them, in the same order.
.include "basic/runtime.inc"

LORES_LIMIT  = 48
HIRES_WIDTH  = 280
HIRES_HEIGHT = 192

.rodata
no_position:    .byte 0

.bss
column:         .res 2

.code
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

illegal:
        jmp IQERR

handler OP_COLUMN
        sty SAVED_Y
        jsr basic_need_address
        lda LINNUM
        sta column
        cmp #<HIRES_WIDTH
        lda LINNUM+1
        sta column+1
        sbc #>HIRES_WIDTH
        bcs illegal
        jmp basic_next_saved

; Out: Y,X = x and A = y, SAVED_Y
.proc need_point
        sty SAVED_Y
        jsr basic_need_byte
        cpx #HIRES_HEIGHT
        bcs illegal
        txa
        ldx column
        ldy column+1
        rts
.endproc

handler OP_HPLOT
        jsr need_point
        jsr HPLOT0
        jmp basic_next_saved

handler OP_HPLOT_TO
        jsr need_point
        tay
        txa
        ldx column+1
        jsr HGLIN
        jmp basic_next_saved

handler OP_POSITION
        jsr need_point
        jsr HPOSN
        jmp basic_next_saved

handler OP_SHAPE
        sty SAVED_Y
        jsr basic_need_byte
        lda #<no_position
        sta TXTPTR
        lda #>no_position
        sta TXTPTR+1
        jsr FIND_SHAPE
        jmp basic_next_saved

handler OP_DRAW
        sty SAVED_Y
        lda ROTATION
        jsr DRAW_SHAPE
        jmp basic_next_saved

handler OP_XDRAW
        sty SAVED_Y
        lda ROTATION
        jsr XDRAW_SHAPE
        jmp basic_next_saved
