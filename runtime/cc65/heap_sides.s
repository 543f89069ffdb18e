; Gives malloc the memory that the root leaves free on the far side of a reserved range.

        .include "zeropage.inc"
        .include "cc65/heap_sides_format.inc"
        .import heapadd
        .export ovl_heap_sides
        .constructor add_heap_sides, 23 ; just after cc65 has set the heap up

        .segment "ONCE"

ovl_heap_sides:
        .res HEAP_SIDE_COUNT * HEAP_SIDE_ENTRY_SIZE, 0

; As cc65's _heapadd, whose name differs between versions.
.proc add_heap_sides
        ldx #(HEAP_SIDE_COUNT - 1) * HEAP_SIDE_ENTRY_SIZE
next:   txa
        pha
        lda ovl_heap_sides+2,x
        ora ovl_heap_sides+3,x
        beq unused
        lda ovl_heap_sides,x
        sta ptr2
        lda ovl_heap_sides+1,x
        sta ptr2+1
        ldy #0
        lda ovl_heap_sides+2,x
        sta ptr1
        sta (ptr2),y
        iny
        lda ovl_heap_sides+3,x
        sta ptr1+1
        sta (ptr2),y
        jsr heapadd
unused: pla
        sec
        sbc #HEAP_SIDE_ENTRY_SIZE
        tax
        bcs next
        rts
.endproc
