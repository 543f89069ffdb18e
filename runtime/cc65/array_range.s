; Reading, writing, filling and copying runs of a virtual array's elements.

        .include "cc65/data.inc"
        .import popax, popeax

array   = ptr1
size    = ptr2
side    = tmp1                  ; FROM or TO

FROM    = 0
TO      = .sizeof(Place)
        .assert data_to = data_from + TO, lderror, "the places are indexed together"

        .bss
count:  .res 4
first:  .res 4
error:  .res 1                  ; every argument is popped before one is reported

        .code

.proc _ovl_array_read
        ldy #TO
        bne with_memory         ; always
.endproc

.proc _ovl_array_write
        ldy #FROM
        ; fall through
.endproc

.proc with_memory
        jsr pop_memory_and_run
        bne failed
        lda data_length+2
        beq upward
        lda #OVL_TOO_LARGE
failed: jmp data_fail
.endproc

.proc upward
        jsr data_transfer
        jmp data_status
.endproc

; The first element comes from memory, and each of the others from the one before it.
.proc _ovl_array_fill
        ldy #FROM
        jsr pop_memory_and_run
        bne with_memory::failed
        sec
        lda data_length
        sbc size
        sta count
        lda data_length+1
        sbc size+1
        sta count+1
        lda data_length+2
        sbc #0
        sta count+2
        bcc upward              ; no elements
        lda size
        sta data_length
        lda size+1
        sta data_length+1
        lda #0
        sta data_length+2
        ldx #.sizeof(Place) - 1
:       lda data_to,x
        sta first,x
        dex
        bpl :-
        jsr data_transfer
        bcs with_memory::failed
        lda first + Place::file
        sta data_from + Place::file
        ldx #2
:       lda first,x
        sta data_from,x
        lda count,x
        sta data_length,x
        dex
        bpl :-
        bmi upward              ; always
.endproc

.proc _ovl_array_copy
        jsr take_count
        lda #FROM
        jsr pop_run
        lda size
        pha
        lda size+1
        pha
        lda #TO
        jsr pop_run
        pla
        eor size+1
        sta size+1
        pla
        eor size
        ora size+1
        bne bad_argument
        lda error
        bne failed
        lda data_from
        cmp data_to
        lda data_from+1
        sbc data_to+1
        lda data_from+2
        sbc data_to+2
        bcs up
        lda data_from + Place::file
        cmp data_to + Place::file
        bne up
        jsr data_transfer_down
        jmp data_status
up:     jmp upward

bad_argument:
        lda #OVL_BAD_ARGUMENT
failed: jmp data_fail
.endproc

; In:       A/X/sreg = count
.proc take_count
        sta count
        stx count+1
        lda sreg
        sta count+2
        lda sreg+1
        sta count+3
        lda #0
        sta error
        rts
.endproc

; In:       A/X = address, Y = its side; the array, first and count on the C stack
.proc pop_memory_and_run
        sta data_from,y
        txa
        sta data_from+1,y
        lda #0
        sta data_from + Place::file,y
        tya
        eor #FROM ^ TO
        pha
        jsr popeax
        jsr take_count
        pla
        ; fall through
.endproc

; Pop an array and a first index, and make `count` elements from there one side of the transfer.
; In:       A = side
; Out:      size = the element size; A = error or 0, with Z
.proc pop_run
        sta side
        jsr popeax
        sta first
        stx first+1
        jsr popax
        sta array
        stx array+1
        ldy #Array::size
        lda (array),y
        sta size
        iny
        lda (array),y
        sta size+1
        txa
        beq no_array

        ; What is left after first and count must not be negative.
        lda sreg+1
        ora count+3
        bne out_of_range
        sec
        ldy #Array::count
        lda (array),y
        sbc first
        tax
        iny
        lda (array),y
        sbc first+1
        sta tmp2
        iny
        lda (array),y
        sbc sreg
        bcc out_of_range
        tay
        cpx count
        lda tmp2
        sbc count+1
        tya
        sbc count+2
        bcc out_of_range

        lda first
        ldx first+1
        jsr array_multiply
        ldx side
        ldy #Array::file
        lda (array),y
        sta data_from + Place::file,x
        jsr store_product
        lda count+2
        sta sreg
        lda count
        ldx count+1
        jsr array_multiply
        ldx #<(data_length - data_from)
        jsr store_product
        lda error
        rts

no_array:
        lda #OVL_BAD_ARGUMENT
        bne :+                  ; always
out_of_range:
        lda #OVL_BAD_INDEX
:       sta error
        rts

store_product:
        ldy #0
:       lda array_product,y
        sta data_from,x
        inx
        iny
        cpy #3
        bne :-
        rts
.endproc
