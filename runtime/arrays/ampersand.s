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
        jmp virtual_ampersand   ; until virtual_install exchanges it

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
        jsr PTRGET_DIM          ; LOWTR = the entry

        ldy #ARRAY_SIZE
        lda (LOWTR),y
        sta DEST
        iny
        lda (LOWTR),y
        sta DEST+1
        lda LOWTR
        cmp ARYTAB
        lda LOWTR+1
        sbc ARYTAB+1
        bcs close_gap
        jsr virtual_remove_variable
        bcs removed

close_gap:                      ; of DEST bytes
        clc
        ldx #<-2
:       lda LOWTR+2,x
        sta MOVE_TO+2,x
        adc DEST+2,x
        sta MOVE_FROM+2,x
        lda STREND+2,x
        sta MOVE_LAST+2,x
        inx
        bne :-
        ldy #0
        jsr MOVE                ; one byte too many, so never none
        lda MOVE_TO
        sbc #1
        sta STREND
        lda MOVE_TO+1
        sbc #0
        sta STREND+1
removed:
        jsr CHRGOT
        bne more
        rts
.endproc
