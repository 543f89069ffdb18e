; Units that must stay where they are.

        .include "core/loader.inc"
        .export ovl_pin_fetch
        .import ovl_pin_next

        .data
pins:   .res MOST_PINS          ; unit numbers; 0, the root, marks a free place

        .code

ovl_pin_unit:
        lda #0
        beq replace
ovl_unpin_unit:
        txa
        ldx #0
; Put X in the place of an A.
.proc replace
        ldy #MOST_PINS - 1
next:   cmp pins,y
        beq found
        dey
        bpl next
        clc
        rts
found:  txa
        sta pins,y
        rts
.endproc

; The first stage of a fetch. Making room has closed the slots of what was in the way, but has
; not yet touched its bytes.
.proc ovl_pin_fetch
        ldy #MOST_PINS - 1
next:   ldx pins,y
        lda ovl_resident,x
        cmp #UNIT_OUT
        beq evicted
        dey
        bpl next
        ldx ovl_unit
        jmp ovl_pin_next
evicted:
        lda #OVL_FAULT_PINNED
        rts
.endproc
