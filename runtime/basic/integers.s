; Assignments to integer variables and elements.
.include "basic/runtime.inc"

.code
handler OP_STORE_INTEGER
        operand
        tax
        sty SAVED_Y
        jsr basic_make_variable
        stx SLOT
        jsr store_integer
        ldx SLOT
        lda ACC
        sta basic_variable_lo,x
        lda ACC+1
        sta basic_variable_hi,x
        jmp basic_next_saved

handler OP_PUT_INTEGER
        pull_target
        jsr store_integer
        jmp basic_next_saved

; Store the accumulator in the integer at POINTER. Clobbers: A, X, Y
.proc store_integer
        ldx ACC
        lda ACC+1
        cmp #IS_REAL
        bne store
        jsr ROUND_FAC
        jsr AYINT
        lda FAC+3
        ldx FAC+4
store:  ldy #0
        sta (POINTER),y
        iny
        txa
        sta (POINTER),y
        rts
.endproc
