; Making a virtual array: its entry in the array table and its file.

        .include "arrays/virtual.inc"
        .include "arrays/array_format.inc"

entry_end       = HIGHTR

        .code

; The entry is built above STREND and joins the table last, so an error leaves no trace of it.
; Raises errors. Entered by a jump, and returns to the caller of PTRGET's caller.
; In:       virtual_path, VARNAM, NUMDIM; LOWTR = STREND; the bounds on the stack, as subscripts
.proc virtual_declare
        jsr CHKNUM
        jsr GETARY
        sec
        adc virtual_path
        bcc :+
        iny
:       jsr REASON
        sta entry_end
        sty entry_end+1

        ldy #ARRAY_NAME
        lda VARNAM
        jsr put
        lda VARNAM+1
        jsr put
        sec
        lda entry_end
        sbc LOWTR
        jsr put
        lda #0                  ; the stack holds too few bounds for an entry of 256 bytes
        jsr put
        lda NUMDIM
        sta INDEX
        ora #VIRTUAL
        jsr put
        tsx
extent: inx
        clc
        lda STACK,x
        adc #1
        pha
        inx
        lda STACK,x
        adc #0
        jsr put
        pla
        jsr put
        dec INDEX
        bne extent
        ldx #0
path:   lda virtual_path,x
        jsr put
        cpx virtual_path
        inx
        bcc path

        ; The bounds are the subscripts of the last element, and the file ends with that.
        tsx
        jsr virtual_locate
        inx
        inx
        txs
        ldx #<-3
        lda element_size
:       adc element_offset+3,x
        sta page_length+3-$100,x
        lda #0
        inx
        bne :-
        bcs too_large

        jsr virtual_release     ; the disk may have been changed; a failure here is another file's
        jsr virtual_file
        ldx #2
:       lda types,x
        sta page_type,x
        dex
        bpl :-
        jsr page_create
        bcs failed
        ldx #2
:       lda types,x
        cmp page_type,x
        bne duplicate
        dex
        bpl :-
        jsr page_grow
        bcs failed

        lda entry_end
        sta STREND
        lda entry_end+1
        sta STREND+1
        jmp virtual_flush       ; so that the length is on disk

put:    sta (LOWTR),y
        iny
        rts

too_large:
        jmp MEMERR
duplicate:
        lda #MLI_DUPLICATE_FILE
failed: jmp virtual_raise

        .data
types:  .byte ARRAY_FILE_TYPE
        .word ARRAY_FILE_AUX_TYPE
        .assert page_aux_type = page_type + 1, lderror, "the types are copied together"
.endproc
