; Array elements.
;
; A slot remembers where an array's elements start and its extents: a word for one subscript, a
; byte each for two. An empty slot has extents of zero, so one comparison checks both the slot and
; the subscript. Whatever fails it goes to the ROM, which makes the array or names the error.
.include "basic/runtime.inc"

FIRST_SUBSCRIPT = LEFT

.bss
access:         .res 1
caller:         .res 2

.code
handler OP_SUBSCRIPT
        lda ACC+1
        bpl :+
        jsr basic_need_subscript
:       pha
        lda ACC
        pha
        jmp basic_next

.macro pull_first_subscript
        pla
        sta FIRST_SUBSCRIPT
        pla
        sta FIRST_SUBSCRIPT+1
.endmacro

handler OP_GET_N
        lda #ACCESS_READ
        jsr locate_n
        jmp get
handler OP_GET_2
        pull_first_subscript
        jsr locate_2
        jmp get
handler OP_GET_1
        jsr locate_1
get:    lda basic_array_second,x
        bmi :+
        jsr basic_load_real
        jmp basic_next_saved
:       lda basic_array_first,x
        bpl :+
        jsr basic_load_integer
        jmp basic_next_saved
:       lda POINTER
        sta ACC
        lda POINTER+1
        sta ACC+1
        jmp basic_next_saved

handler OP_TARGET_N
        lda #ACCESS_WRITE
        jsr locate_n
        jmp target
handler OP_TARGET_2
        pull_first_subscript
        jsr locate_2
        jmp target
handler OP_TARGET_1
        jsr locate_1
target: lda POINTER+1
        pha
        lda POINTER
        pha
        jmp basic_next_saved

handler OP_DIM
        lda #ACCESS_DIM
        jsr locate_n
        jmp basic_next_saved

handler OP_PUT
        pull_target
        jsr basic_store_real
        jmp basic_next_saved

; The three locate routines read the operation's operands and find the element.
; Out:      POINTER = the element, X = the slot, SAVED_Y
; Clobbers: A, Y, the accumulator
locate_1:
        operand
        sty SAVED_Y
        tax
retry_1:
        lda ACC
        cmp basic_array_extent_1,x
        lda ACC+1
        sbc basic_array_extent_2,x
        bcs miss_1
; In: the accumulator = the element's number
scale:  lda ACC+1
        sta POINTER+1
        lda ACC
        asl
        rol POINTER+1
        ldy basic_array_first,x
        bmi @offset             ; two bytes for an integer
        ldy basic_array_second,x
        bmi @odd                ; three for a string
        asl
        rol POINTER+1
@odd:   adc ACC
        tay
        lda POINTER+1
        adc ACC+1
        sta POINTER+1
        tya
@offset:
        adc basic_array_address_lo,x
        sta POINTER
        lda POINTER+1
        adc basic_array_address_hi,x
        sta POINTER+1
        rts

miss_1: jsr truncate_subscript
        bcc retry_1
        ldy #1
        bne miss

locate_2:
        operand
        sty SAVED_Y
        tax
retry_2:
        lda ACC+1
        ora FIRST_SUBSCRIPT+1
        bne miss_2
        lda ACC
        cmp basic_array_extent_2,x
        bcs miss_2
        sta LOW
        lda basic_array_extent_1,x
        sta POINTER
        lda FIRST_SUBSCRIPT
        cmp POINTER
        bcs miss_2
        ldy #0                  ; add the first extent times the second subscript
        sty POINTER+1
        beq @bit
@add:   clc
        adc POINTER
        tay
        lda ACC+1
        adc POINTER+1
        sta ACC+1
        tya
@double:
        asl POINTER
        rol POINTER+1
@bit:   lsr LOW
        bcs @add
        bne @double
        sta ACC
        jmp scale

miss_2: jsr truncate_subscript
        bcc retry_2
        lda FIRST_SUBSCRIPT
        sta basic_array_subscripts
        lda FIRST_SUBSCRIPT+1
        sta basic_array_subscripts+1
        ldy #2
miss:   sty NUMDIM
        ldy SAVED_Y
        dey
        lda (PC),y              ; the opcode tells a load from a store
        cmp #2 * OP_TARGET_1
        lda #0
        rol
        .assert ACCESS_WRITE = 1 && OP_GET_2 < OP_TARGET_1, error
        sta access
        jmp search

; Out: C clear if the accumulator was real and is now whole. Clobbers: A
.proc truncate_subscript
        lda ACC+1
        cmp #IS_REAL
        sec
        bne done
        stx SLOT
        jsr basic_need_subscript
        ldx SLOT
        clc
done:   rts
.endproc

; In: A = the access; the stacked subscripts lie under the return address
locate_n:
        sta access
        pla
        sta caller
        pla
        sta caller+1
        operand
        sta SLOT
        operand
        sta NUMDIM
        sty SAVED_Y
        asl
        tay
        bne @more
@pull:  pla
        sta basic_array_subscripts-2,y
        pla
        sta basic_array_subscripts-1,y
@more:  dey
        dey
        bne @pull
        lda caller+1
        pha
        lda caller
        pha
        ldx SLOT

; Find the element by name, and fill the slot if it can hold the array.
; In: X = the slot, NUMDIM, access, and the subscripts in basic_array_subscripts but for the last
search: stx SLOT
        lda basic_array_first,x
        sta VARNAM
        lda basic_array_second,x
        sta VARNAM+1
        jsr basic_need_subscript
        lda NUMDIM
        asl
        tay
        lda ACC
        sta basic_array_subscripts-2,y
        lda ACC+1
        sta basic_array_subscripts-1,y
        lda access
        jsr basic_paged_array
        bcs found
        jsr search_in_rom
        bit access
        bvs found
        ldx SLOT
        lda ARYPNT
        sta basic_array_address_lo,x
        lda ARYPNT+1
        sta basic_array_address_hi,x
        ldy #ARRAY_DIMENSIONS
        lda (LOWTR),y
        iny
        cmp #2
        bcc @extents
        bne found
        lda (LOWTR),y
        ldy #ARRAY_EXTENTS + 2
        ora (LOWTR),y
        bne found
        dey
@extents:
        lda (LOWTR),y
        sta basic_array_extent_2,x
        bcc :+
        iny
:       iny
        lda (LOWTR),y
        sta basic_array_extent_1,x
found:  lda VARPNT
        sta POINTER
        lda VARPNT+1
        sta POINTER+1
        ldx SLOT
        rts

.macro push_return address
        lda #>(address - 1)
        pha
        lda #<(address - 1)
        pha
.endmacro

; Enters PTRGET as it passes the closing bracket, where the virtual-array patch takes over if it is
; there. That knows a read by its return into GET_VALUE, which does nothing more for a string.
.proc search_in_rom
        lda access
        bne :+
        push_return GET_VALUE + 3
:       ldy #0
        sty SUBFLG
        ldx NUMDIM
:       lda basic_array_subscripts+1,y
        pha
        lda basic_array_subscripts,y
        pha
        iny
        iny
        dex
        bne :-
        lda access
        and #ACCESS_DIM
        pha                     ; for DIMFLG
        lda #$FF
        pha                     ; for VALTYP
        push_return SUBSCRIPTS_PARSED
        sty TXTPTR              ; keeps it from creeping through memory
        lda #')'
        jmp CHRGET
.endproc
