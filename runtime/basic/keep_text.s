; A literal that the ROM or machine code assigns points into the statement buffer, which the next
; statement reuses. OP_ROM clears FORPNT, so that afterwards it shows the last assignment, if any.
.include "basic/runtime.inc"

.code
handler OP_KEEP_TEXT
        sty SAVED_Y
        bit VALTYP
        bpl @done
        lda FORPNT+1
        beq @done
        ldy #STRING_SIZE - 1
:       lda (FORPNT),y
        sta FAC,y
        dey
        bpl :-
        lda FAC+1
        cmp #<basic_statement_buffer
        lda FAC+2
        sbc #>basic_statement_buffer
        bne @done
        jsr basic_copy_text
        ldy #STRING_SIZE - 1
:       lda FAC,y
        sta (FORPNT),y
        dey
        bpl :-
@done:  jmp basic_next_saved
