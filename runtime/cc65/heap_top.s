; setheaptop and getheaptop.
;
; Moving the top leaves two kinds of unused memory below it: the gap that was skipped, which is
; the program's to use, and the free blocks, which are parked so that malloc does not find them.
; Both are remembered, to tell them from live blocks when the top comes down again.

        .include "zeropage.inc"
        .include "cc65/asminc/ovl65_data.inc"
        .import __heaporg, __heapptr, __heapend, __heapfirst, __heaplast
        .import data_status, data_fail

.struct FreeBlock               ; as cc65's malloc has it
        size    .word
        next    .addr
.endstruct

GAP_LIMIT = 8

address     = ptr1
block       = ptr2
live_end    = ptr3              ; nothing from here up is in use
tail        = ptr4
gaps_below  = tmp1

        .bss
used:           .res 1
parked:         .res 2
gap_count:      .res 1
gap_start_low:  .res GAP_LIMIT  ; in order of address
gap_start_high: .res GAP_LIMIT
gap_end_low:    .res GAP_LIMIT
gap_end_high:   .res GAP_LIMIT

        .code

.proc _getheaptop
        lda __heapptr
        ldx __heapptr+1
        cmp __heaporg
        bne in_use
        cpx __heaporg+1
        bne in_use
        ldy used
        bne in_use
        tya
        tax
        rts
in_use: stx used
        rts
.endproc

.proc _setheaptop
        sta address
        stx address+1
        lda __heapend
        cmp address
        lda __heapend+1
        sbc address+1
        bcc refuse
        jsr find_live_end
        lda address
        cmp live_end
        lda address+1
        sbc live_end+1
        bcc refuse

        ldx gaps_below
        lda address
        eor live_end
        bne new_gap
        lda address+1
        eor live_end+1
        beq move
new_gap:
        cpx #GAP_LIMIT
        bcs too_many
        lda live_end
        sta gap_start_low,x
        lda live_end+1
        sta gap_start_high,x
        lda address
        sta gap_end_low,x
        lda address+1
        sta gap_end_high,x
        inx
move:   stx gap_count
        jsr park
        lda address
        sta __heapptr
        lda address+1
        sta __heapptr+1
        sta used
        clc
        jmp data_status

too_many:
        lda #OVL_NO_MEMORY
        jmp data_fail
refuse: lda #OVL_BAD_ARGUMENT
        jmp data_fail
.endproc

; Walk down from the top over gaps and free blocks. Changes nothing.
; Out:      live_end; gaps_below = how many gaps lie under it
.proc find_live_end
        lda gap_count
        sta gaps_below
        lda __heapptr
        ldx __heapptr+1
lower:  sta live_end
        stx live_end+1
        ldy gaps_below
        beq blocks
        cmp gap_end_low-1,y
        bne blocks
        txa
        cmp gap_end_high-1,y
        bne blocks
        dec gaps_below
        lda gap_start_low-1,y
        ldx gap_start_high-1,y
        bne lower               ; always

blocks: lda __heapfirst
        ldx __heapfirst+1
        jsr find_block
        bne lower
        lda parked
        ldx parked+1
        jsr find_block
        bne lower
        rts
.endproc

; In:       A/X = a list
; Out:      A/X = its block that ends at live_end; Z set if none
.proc find_block
        sta block
        stx block+1
        txa
        beq done
        ldy #FreeBlock::size
        clc
        lda (block),y
        adc block
        eor live_end
        tax
        iny
        lda (block),y
        adc block+1
        eor live_end+1
        bne next
        txa
        bne next
        lda block
        ldx block+1
done:   rts
next:   jsr following
        jmp find_block
.endproc

; Out:      A/X = the block after `block`
.proc following
        ldy #FreeBlock::next + 1
        lda (block),y
        tax
        dey
        lda (block),y
        rts
.endproc

; Of the parked and the free blocks, park those below live_end and drop the others.
.proc park
        lda #<(parked - FreeBlock::next)
        sta tail
        lda #>(parked - FreeBlock::next)
        sta tail+1
        lda parked
        ldx parked+1
        jsr keep
        lda __heapfirst
        ldx __heapfirst+1
        jsr keep
        txa                     ; 0
        sta __heapfirst
        sta __heapfirst+1
        sta __heaplast
        sta __heaplast+1
link:   ldy #FreeBlock::next
        sta (tail),y
        iny
        txa
        sta (tail),y
done:   rts

keep:   sta block
        stx block+1
        cpx #0
        beq done
        cmp live_end
        txa
        sbc live_end+1
        bcs skip
        lda block
        jsr link
        sta tail+1
        lda block
        sta tail
skip:   jsr following
        jmp keep
.endproc
