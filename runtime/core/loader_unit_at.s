; Which unit is at an address.

        .include "core/loader.inc"
        .export ovl_unit_at

place = $3A

; In:  X = 0, `place`
; Out: X = the resident unit that holds it, or 0
.proc ovl_unit_at
        lda ovl_resident,x
        tax
        beq done
        lda place
        cmp ovl_end_lo,x
        lda place+1
        sbc ovl_end_hi,x
        bcs ovl_unit_at
        lda place
        cmp ovl_start_lo,x
        lda place+1
        sbc ovl_start_hi,x
        bcs done
        ldx #0
done:   rts
.endproc
