; Statements that the ROM carries out, from their text or with their argument ready.
.include "basic/runtime.inc"

RETURN_TEXT_SIZE = 8
.assert RETURN_TEXT_SIZE + 1 <= STATEMENT_MARGIN, error

.bss
text_end:       .res 1          ; where TXTPTR is in the buffer once the statement is used up

.code
handler OP_ROM
        jsr basic_text_operand
        ldy SAVED_Y
        txa
        pha
        jsr basic_suspend
        lda #<basic_statement_buffer
        sta TXTPTR
        sta OLDTEXT             ; where ?REENTER goes
        lda #>basic_statement_buffer
        sta TXTPTR+1
        sta OLDTEXT+1
        lda #':'
        sta basic_statement_buffer
        ldy #0
        pla
        tax
:       lda (POINTER),y
        iny
        sta basic_statement_buffer,y
        dex
        bne :-
        iny
        sty text_end
:       lda basic_return_text,x
        sta basic_statement_buffer,y
        iny
        inx
        cpx #RETURN_TEXT_SIZE
        bne :-

        lda #0
        sta FORPNT+1            ; see OP_KEEP_TEXT
        ldy basic_statement_buffer+1
        cpy #TOKEN_PRINT
        beq interpret
        cpy #TOKEN_INPUT
        bne :+
        jsr basic_quick_echo
:       jsr basic_paged_statement
        jsr basic_paged_ampersand
        jsr CHRGET
        cmp #TOKEN_CALL
        bne :+
        lda #DOING_CALL
:       sta PROMPT
        jsr CHRGOT
        jsr EXECUTE_STATEMENT
        sec
        lda TXTPTR
        sbc #<basic_statement_buffer
        tax
        lda TXTPTR+1
        sbc #>basic_statement_buffer
        bne interpret
        cpx text_end
        bne :+
        jmp basic_continue
:       txa
        bne interpret
        jmp basic_restart_statement
interpret:
        jmp NEWSTT

handler OP_BYTE_STATEMENT
        jsr basic_need_byte
        lda #1 + 3              ; past the statement's own call to GETBYT
        bne enter_statement

handler OP_PLAIN_STATEMENT
        lda #1
enter_statement:
        sta LOW
        operand
        sty SAVED_Y
        asl
        tay
        clc
        lda STATEMENT_TABLE,y
        adc LOW
        sta @call+1             ; patches the call
        lda STATEMENT_TABLE+1,y
        adc #0
        sta @call+2
@call:  jsr $FFFF
        jmp basic_next_saved
