; DEF FN and FN.
;
; A function's entry in the variable table is the ROM's: the address of its text, then that of its
; parameter. The compiled header lies just before the text. Functions stay in the root.
.include "basic/runtime.inc"

FUNCTION = FORPNT               ; its header

.code
handler OP_DEFINE
        operand
        pha
        tax
        operand
        sta FUNCTION
        operand
        sta FUNCTION+1
        sty SAVED_Y
        jsr basic_make_variable
        ldy #0
        lda (FUNCTION),y
        tax
        jsr basic_make_variable
        lda POINTER
        sta LEFT
        lda POINTER+1
        sta LEFT+1
        pla
        tax
        jsr basic_find_variable
        ldy #0
        clc
        lda FUNCTION
        adc #FUNCTION_HEADER
        sta (POINTER),y
        iny
        lda FUNCTION+1
        adc #0
        sta (POINTER),y
        iny
        lda LEFT
        sta (POINTER),y
        iny
        lda LEFT+1
        sta (POINTER),y
        jmp basic_next_saved

undefined:
        ldx #ERR_UNDEFINED_FUNCTION
        jmp ERROR

handler OP_CALL_FUNCTION
        lda #1
        jsr CHKMEM
        operand
        tax
        tya
        pha
        lda PC
        pha
        lda PC+1
        pha
        jsr basic_make_variable
        ldy #3
        lda (POINTER),y
        beq undefined
        ldy #0
        sec
        lda (POINTER),y
        sbc #FUNCTION_HEADER
        sta FUNCTION
        iny
        lda (POINTER),y
        sbc #0
        sta FUNCTION+1
        lda (FUNCTION),y
        sta PC
        iny
        lda (FUNCTION),y
        sta PC+1
        ldy #0
        lda (FUNCTION),y
        tax
        jsr basic_make_variable
        ldy #REAL_SIZE - 1
:       lda (POINTER),y
        pha
        dey
        bpl :-
        txa
        pha
        jsr basic_store_variable
        ldy #$FF
        jmp basic_next

handler OP_END_FUNCTION
        pla
        tax
        lda #IS_REAL
        sta basic_variable_hi,x
        jsr basic_find_variable
        ldy #0
:       pla
        sta (POINTER),y
        iny
        cpy #REAL_SIZE
        bne :-
        pla
        sta PC+1
        pla
        sta PC
        pla
        tay
        jmp basic_next
