; From a slot whose unit is out, to the same slot with the unit in.

        .include "core/loader.inc"

; The stack is left as the caller of the slot had it, so registers wait in the operands below.
ovl_miss:
        sta old_a+1
        stx old_x+1
        sty old_y+1
        php
        pla
        sta old_p+1
        cld
        pla
        sec
        sbc #2
        sta ovl_slot
        pla
        sbc #0
        sta ovl_slot+1
        jsr ovl_find_unit
        jsr ovl_require
old_p:  lda #0
        pha
old_a:  lda #0
old_x:  ldx #0
old_y:  ldy #0
        plp
        jmp $FFFF
ovl_slot = * - 2

; A binary search, a bit at a time, for the last unit whose slots begin no later. Patches itself.
.proc ovl_find_unit
        lda #<ovl_unit_top_bit
        sta trial+1
        ldx #0
next:   txa
trial:  ora #0
        cmp #<(ovl_unit_count + 1)
        bcs too_far
        tay
        lda ovl_slot
        cmp ovl_slots_lo,y
        lda ovl_slot+1
        sbc ovl_slots_hi,y
        bcc too_far
        tya
        tax
too_far:
        lsr trial+1
        bne next
        rts
.endproc
