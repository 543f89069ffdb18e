; A fetch stage that refuses a unit whose bytes, as the file holds them, have changed.

        .include "core/loader.inc"
        .export ovl_checksum_fetch
        .import ovl_checksum_next, ovl_sum_lo, ovl_sum_hi

place       = $3A
sum         = $3C
sum_of_sums = $3D

; The linker chooses the first values so that both sums end at 0. Y reaches 0 after the last
; byte, which makes the first page the partial one.
.proc ovl_checksum_fetch
        jsr ovl_checksum_next
        bcs done
        ldx ovl_unit
        lda ovl_sum_lo,x
        sta sum
        lda ovl_sum_hi,x
        sta sum_of_sums
        lda ovl_length
        adc ovl_address
        sta place
        lda ovl_address+1
        sbc #0
        sta place+1
        ldx ovl_length+1
        lda #0
        sbc ovl_length          ; C is set
        tay
        beq page_done
next:   lda (place),y
        clc
        adc sum
        sta sum
        clc
        adc sum_of_sums
        sta sum_of_sums
        iny
        bne next
page_done:
        inc place+1
        dex
        cpx #$FF
        bne next
        lda sum
        ora sum_of_sums
        cmp #1
        lda #OVL_FAULT_DAMAGED
done:   rts
.endproc
