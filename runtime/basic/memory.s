; POKE and CALL.
.include "basic/runtime.inc"

.code
handler OP_ADDRESS
        sty SAVED_Y
        jsr basic_need_address
        jmp basic_next_saved

handler OP_POKE
        sty SAVED_Y
        jsr basic_need_byte
        txa
        ldy #0
        sta (LINNUM),y
        lda LINNUM+1
        bne :+
        lda LINNUM
        sec
        sbc #VARTAB             ; programs delete arrays by moving the tables' bounds
        cmp #FRETOP - VARTAB
        bcc @forget
        bcs @done
:       cmp VARTAB+1
        bcc @done
        lda ARYTAB+1
        cmp LINNUM+1
        bcc @done
@forget:
        jsr basic_forget_variables
@done:  jmp basic_next_saved

handler OP_CALL
        sty SAVED_Y
        jsr basic_need_address
        ldy SAVED_Y
        jsr basic_suspend
        lda #DOING_CALL
        sta PROMPT
        lda LINNUM+1
        ldy LINNUM              ; the registers that the interpreter leaves
        jsr @call
        jmp basic_continue
@call:  jmp (LINNUM)
