; The statements & SAVE, & STORE and & CLEAR.

        .include "arrays/virtual.inc"

        .code

; In:       A = the character at TXTPTR, after the &
.proc virtual_ampersand
        cmp #TOKEN_SAVE
        beq save
        cmp #TOKEN_STORE
        beq store
        cmp #TOKEN_CLEAR
        beq clear
        jsr CHRGOT              ; for the flags
.endproc
virtual_ampersand_next:
        jmp $FFFF

.proc save
        jsr CHRGET
        jsr FRMEVL
        jsr FRESTR
        jsr virtual_set_path
        jsr CHKCOM
        ldx #FOR_SAVE
        jsr PTRGET_DIM          ; goes on in virtual_declare, and returns only if there is no '('
        jmp SYNERR
.endproc

; The name is parsed as a simple variable's. The ROM's own way, through SUBFLG, would leave that
; flag set after an error, and every later variable would be taken for an array.
.proc store
        jsr CHRGET
        jsr GET_VALUE
        jsr virtual_find
        ldx #ERR_OUT_OF_DATA
        bcs error
        ldx #ERR_NOT_VIRTUAL
        ldy #ARRAY_DIMENSIONS
        lda (LOWTR),y
        bpl error
        jsr virtual_flush
        bcs failed
        jsr CHRGOT
        cmp #','
        beq store
        rts
error:  jmp ERROR
failed: jmp virtual_raise
.endproc

.proc clear
        jsr virtual_flush       ; what cannot be written now stays in the cache
        jsr CHRGET
        bne name
        jmp CLEARC
more:   jsr CHKCOM
name:   ldx #FOR_CLEAR
        jsr PTRGET_DIM
        jsr virtual_remove_entry
        jsr CHRGOT
        bne more
        rts
.endproc
