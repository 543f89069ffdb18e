; An expression that is left to the ROM: a faulty one, or one so deep that the stack may run out.
.include "basic/runtime.inc"

.code
handler OP_EVALUATE
        operand
        clc
        sty SAVED_Y
        adc SAVED_Y
        pha
        tya
        sec
        adc PC
        sta TXTPTR
        lda PC+1
        adc #0
        sta TXTPTR+1
        jsr FRMNUM
        jsr CHRGOT
        beq :+
        jmp SYNERR
:       jsr basic_forget_variables
        pla
        sta SAVED_Y
        jmp basic_any_result
