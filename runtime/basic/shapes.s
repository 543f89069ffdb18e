; DRAW and XDRAW.
.include "basic/runtime.inc"

.rodata
no_position:    .byte 0

.code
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
