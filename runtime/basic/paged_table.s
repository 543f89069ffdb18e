; Walking the array table.
.include "basic/paged.inc"

.code
; Out: LOWTR = an entry of the array table and Y = 0, or C set at its end
paged_first_array:
        ldx ARYTAB
        lda ARYTAB+1
        bne select_array        ; always
paged_next_array:
        jsr paged_entry_end
select_array:
        stx LOWTR
        sta LOWTR+1
        ldy #0
        cpx STREND
        sbc STREND+1
        rts

; Out: A,X = the end of the entry at LOWTR
.proc paged_entry_end
        ldy #ARRAY_SIZE
        clc
        lda (LOWTR),y
        adc LOWTR
        tax
        iny
        lda (LOWTR),y
        adc LOWTR+1
        rts
.endproc

; Out: ARYPNT = the end of the header at LOWTR, Y = its size.
.proc paged_header_end
        ldy #ARRAY_DIMENSIONS
        lda (LOWTR),y
        asl                     ; drops VIRTUAL
        clc
        adc #ARRAY_EXTENTS
        tay
        adc LOWTR
        sta ARYPNT
        lda LOWTR+1
        adc #0
        sta ARYPNT+1
        rts
.endproc

; Out: LOWTR = an array that has a scratch file and ARYPNT = its path, or C set if there is no more
paged_first_scratch:
        jsr paged_first_array
check_array:
        bcs done
        ldy #ARRAY_DIMENSIONS
        lda (LOWTR),y
        bpl paged_next_scratch
        jsr paged_header_end
        ldy #1
        lda (ARYPNT),y
        bmi done             ; C is clear
paged_next_scratch:
        jsr paged_next_array
        jmp check_array

; Out: A = the whole pages between the arrays and the strings, give or take one; C set
paged_free_pages:
        lda FRETOP+1
        sec
        sbc STREND+1
done:   rts
