; Taking over array references. The ROM has no vector for them, but it passes the bracket after
; the subscripts by entering CHRGET with A = ')' and a return address that is used for nothing
; else. install.s rewrites CHRGET to come here for that character.

        .include "arrays/virtual.inc"

        .segment "HOOK"

; The part of CHRGET and CHRGOT for characters below ':', for which the zero page has no room.
; Out:      C clear for a digit, Z set at the end of a line
.proc virtual_classify
        cmp #' '
        beq virtual_advance
        eor #'0'
        cmp #10
        eor #'0'
        rts
.endproc

; CHRGET, when A is ')' or the low byte of TXTPTR has just wrapped.
.proc virtual_chrget
        cmp #')'
        bne carry
        pla
        cmp #<(SUBSCRIPTS_PARSED - 1)
        bne other
        pla
        cmp #>(SUBSCRIPTS_PARSED - 1)
        beq reference
        pha
        lda #<(SUBSCRIPTS_PARSED - 1)
other:  pha
::virtual_advance:
        inc TXTPTR
        bne :+
carry:  inc TXTPTR+1
:       jmp CHRGOT
.endproc

; The rest of PTRGET. Ordinary elements are found here too: virtual_locate is quicker than the
; ROM by more than the detour costs.
; In:       the stack holds the type, the subscripts and PTRGET's return address
.proc reference
        jsr virtual_advance
        pla
        sta VALTYP
        pla
        sta INTFLG
        and #$7F
        sta DIMFLG
        jsr virtual_find
        lda DIMFLG
        bcs missing
        cmp #FOR_SAVE
        bcs redimensioned
        tsx
        jsr virtual_locate
        txs
        ldy #ARRAY_DIMENSIONS
        lda (LOWTR),y
        bpl ordinary
        lda DIMFLG
        bne ordinary            ; & CLEAR wants the entry alone

        ; Only an expression merely reads; any other caller may store.
        lda STACK+1,x
        eor #<(GET_VALUE + 2)
        bne :+
        lda STACK+2,x
        eor #>(GET_VALUE + 2)
:       cmp #1
        jmp virtual_access

ordinary:
        lda ARYPNT
        adc element_offset
        tax
        lda ARYPNT+1
        adc element_offset+1
        tay
        txa
        jmp virtual_return_element

redimensioned:
        jmp OLD_ARRAY

missing:
        cmp #FOR_SAVE
        bcc implicit
        bne new
        jmp virtual_declare
implicit:
        lsr DIMFLG              ; to 0
new:    jmp NEW_ARRAY
.endproc
