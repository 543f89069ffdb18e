; From a name and subscripts to a place in an array, in 24 bits.

        .include "arrays/virtual.inc"

        .code

; Search the array table for VARNAM.
; Out:      C clear and LOWTR = the entry, or C set and LOWTR = STREND
.proc virtual_find
        ldx ARYTAB
        lda ARYTAB+1
entry:  stx LOWTR
        sta LOWTR+1
        cpx STREND
        sbc STREND+1
        bcs done
        ldy #ARRAY_NAME
        lda (LOWTR),y
        iny
        eor VARNAM
        bne next
        lda (LOWTR),y
        eor VARNAM+1
        beq done
next:   iny
        txa
        adc (LOWTR),y
        tax
        iny
        lda (LOWTR),y
        adc LOWTR+1
        bcc entry               ; always
done:   rts
.endproc

bad_subscript:
        jmp SUBERR

; Raises BAD SUBSCRIPT, or OUT OF MEMORY for an offset of more than 24 bits.
; In:       LOWTR = the entry, VARNAM, NUMDIM; X = the stack pointer below the subscripts, which
;           lie as the ROM pushes them: the last on top, low byte first
; Out:      element_offset, element_size; ARYPNT = the end of the header; X = above the subscripts;
;           C clear
; Clobbers: FAC, NUMDIM
.proc virtual_locate
        jsr GETARY
        ldy #ARRAY_DIMENSIONS
        lda (LOWTR),y
        eor NUMDIM
        asl a                   ; drops VIRTUAL
        bne bad_subscript
        iny

dimension:                      ; offset = offset * extent + subscript
        lda (LOWTR),y
        sta multiplier+1
        iny
        lda (LOWTR),y
        sta multiplier
        iny
        inx
        lda STACK,x
        sta element_offset
        cmp multiplier
        inx
        lda STACK,x
        sta element_offset+1
        sbc multiplier+1
        bcs bad_subscript
        lda #0
        sta element_offset+2
        cpy #ARRAY_EXTENTS + 2
        bne :+
        sta multiplier          ; there is no offset yet
        sta multiplier+1
:       jsr multiply_add
        dec NUMDIM
        bne dimension

        ldy #REAL_SIZE          ; offset += offset * (size - 1)
        bit VARNAM+1
        bpl :+
        ldy #STRING_SIZE
        bit VARNAM
        bpl :+
        dey
:       sty element_size
        dey
        sty multiplier
        ; fall through
.endproc

        .include "arrays/multiply.inc"
