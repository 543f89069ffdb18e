; USR. The routine may change any variable.
.include "basic/runtime.inc"

.code
handler OP_USR
        operand
        sta VALTYP
        beq @number
        lda ACC
        sta VPNT
        lda ACC+1
        sta VPNT+1
        jmp @call
@number:
        jsr basic_need_real
@call:  jsr basic_suspend
        lda PC+1
        pha
        lda PC
        pha
        tya
        pha
        jsr USR_VECTOR
        jsr CHKNUM
        jsr basic_forget_variables
        pla
        sta SAVED_Y
        pla
        sta PC
        pla
        sta PC+1
        jmp basic_any_result
