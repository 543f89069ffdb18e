; Taking a variable or an array out of the ROM's tables.

        .include "arrays/virtual.inc"

MOVE            = $FE2C         ; the monitor's; leaves move_to past the last byte
move_from       = $3C
move_last       = $3E
move_to         = $42

        .code

; In:       LOWTR = the entry; VARPNT = the value, for a simple variable
.proc virtual_remove_entry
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
        bcs done

close_gap:                      ; of DEST bytes
        clc
        ldx #<-2
:       lda LOWTR+2,x
        sta move_to+2,x
        adc DEST+2,x
        sta move_from+2,x
        lda STREND+2,x
        sta move_last+2,x
        inx
        bne :-
        ldy #0
        jsr MOVE                ; one byte too many, so never none
        lda move_to
        sbc #1
        sta STREND
        lda move_to+1
        sbc #0
        sta STREND+1
done:   rts
.endproc
