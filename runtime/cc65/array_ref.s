; void *ovl_array_ref(ovl_array *a, unsigned long index, unsigned char mode);
;
; Written for speed, and patches itself. With a power-of-two element size the routine remembers
; the latest array and page in its own operands, and reaches the right number of shifts by
; patched branches. Other sizes are multiplied four bits at a time, from the array's tables.

        .include "cc65/data.inc"
        .import addysp, page_bucket_mask

array   = ptr1
mode    = tmp1
index0  = sreg
index1  = sreg+1
index2  = tmp2
offset0 = ptr2
offset1 = ptr2+1
offset2 = ptr3
page    = ptr4
ARGUMENT_BYTES = 6

        .assert Array::count = 0, error, "Y indexes the count and the pushed index together"

        .bss
recent_high:    .res 1

        .code

no_array:
        lda #OVL_BAD_ARGUMENT
        bne refuse              ; always
out_of_range:
        lda #OVL_BAD_INDEX
refuse: ldy #ARGUMENT_BYTES
        jsr addysp              ; keeps A
        jmp data_null

carry_sp:
        inc sp+1
        bcs popped              ; always

_ovl_array_ref:
        sta mode
        ldy #5
        lda (sp),y
        beq no_array
        sta array+1
        dey
        lda (sp),y
        sta array
        ldy #0
        lda (sp),y
        sta index0
        cmp (array),y
        iny
        lda (sp),y
        sta index1
        sbc (array),y
        iny
        lda (sp),y
        tax
        sbc (array),y
        bcs out_of_range
        iny
        lda (sp),y
        bne out_of_range
        lda sp
        adc #ARGUMENT_BYTES
        sta sp
        bcs carry_sp

popped: lda array+1
        cmp data_recent_array
        bne other_array
        lda array
recent_array_low:
        cmp #0
        bne other_array
recent2:
        cpx #0
        bne other_page
        lda index1
recent1:
        eor #0
middle_mask:
        and #0
        bne other_page
        lda index0
recent0:
        eor #0
low_mask:
        and #0
        bne other_page
        lda mode
        bpl address
        ldx page_recent
        sta page_state,x

; In:       C set
address:
        ldx recent_high
        lda index0
offset_branch:
        bcs * + 2
size128: asl a
size64: asl a
size32: asl a
size16: asl a
size8:  asl a
size4:  asl a
size2:  asl a
        bcc :+
        inx
:       rts
size1:  lsr index1
        bcc :+
        inx
:       rts
size256:
        lsr a
        bcc size512
        inx
size512:
        lda #0
        rts

to_table:
        jmp by_table
to_unsettled:
        jmp unsettled

        .assert Array::file = 3, error, "Y is left there by the index's fourth byte"
other_array:
        lda data_pending
        bne to_unsettled
        lda (array),y
        sta page_file
        ldy #Array::offset_branch
        lda (array),y
        bmi to_table
select: sta offset_branch+1
        ldy #Array::page_branch
        lda (array),y
        sta page_branch+1
        iny
        lda (array),y
        sta low_mask+1
        iny
        lda (array),y
        sta middle_mask+1
        lda array
        sta recent_array_low+1
        lda array+1
        sta data_recent_array

other_page:
        stx recent2+1
        stx index2
        lda index1
        sta recent1+1
        lda index0
        sta recent0+1
        sec
page_branch:
        bcs * + 2
page32: asl a
        rol index1
        rol index2
page16: asl a
        rol index1
        rol index2
page8:  asl a
        rol index1
        rol index2
page4:  asl a
        rol index1
        rol index2
page2:  lda index1
        ldx index2
get:    sta page_number
        stx page_number+1
        lda mode
        jsr page_get
        bcs failed
        sta recent_high
        sec
        jmp address

page1:  txa
        lsr a
        tax
        lda index1
        ror a
        jmp get

page64: lsr index2
        ror index1
        ror a
page128:
        lsr index2
        ror index1
        ror a
page256:
        lsr index2
        ror index1
        ror a
page512:
        ldx index1
        jmp get

failed: ldx #NO_ARRAY
        stx data_recent_array
        jmp data_null

.proc unsettled
        stx index2
        jsr data_settle
        ldx index2
        ldy #Array::file
        lda (array),y
        sta page_file
        ldy #Array::offset_branch
        lda (array),y
        bmi by_table
        jsr select
        ldy data_pending
        beq :+
        ldy #NO_ARRAY           ; locked copies are merged at every call, so remember nothing
        sty data_recent_array
:       rts
.endproc

; Y = the table entry for a byte's low or high four bits. C ends up clear.
.macro ones_of byte
        lda byte
        and #$0F
        asl a
        adc #ARRAY_ONES
        tay
.endmacro

.macro sixteens_of byte
        lda byte
        and #$F0
        lsr a
        lsr a
        adc #ARRAY_SIXTEENS
        tay
.endmacro

; In:       A = BY_TABLE, X = the index's third byte
.proc by_table
        .assert BY_TABLE = NO_ARRAY, error
        sta data_recent_array

        txa
        clc
        adc #ARRAY_BANKS
        tay
        lda (array),y
        sta offset2
        ones_of index0
        lda (array),y
        tax
        iny
        lda (array),y
        sta offset1
        sixteens_of index0
        txa
        adc (array),y
        sta offset0
        iny
        lda (array),y
        adc offset1
        tax
        iny
        lda (array),y
        adc offset2
        sta offset2
        ones_of index1
        txa
        adc (array),y
        tax
        iny
        lda (array),y
        adc offset2
        sta offset2
        sixteens_of index1
        txa
        adc (array),y
        tax
        iny
        lda (array),y
        adc offset2
        lsr a
        sta page+1
        txa
        ror a
        sta page

        lda offset0
        ldy #Array::straddle_from
        cmp (array),y
        iny
        txa
        and #1
        sta offset1
        sbc (array),y
        bcs straddle

        ; page_get's own search, without the cost of calling it.
        lda page
        eor page_file
        and #<page_bucket_mask
        tay
        ldx page_buckets,y
        beq absent
compare:
        lda page
        cmp page_low,x
        bne next
        lda page+1
        cmp page_high,x
        bne next
        lda page_file
        cmp page_owner,x
        bne next
        lda mode
        ora page_state,x
        sta page_state,x
        stx page_recent
        txa
        asl a
        adc page_origin
found:  adc offset1
        tax
        lda offset0
        rts
next:   lda page_chain,x
        tax
        bne compare
absent: jsr name_page
        lda mode
        jsr page_get
        bcc found
        jmp data_null
.endproc

.proc name_page
        lda page
        sta page_number
        lda page+1
        sta page_number+1
        rts
.endproc

.proc straddle
        jsr name_page
        lda offset0
        sta span + Span::first
        lda offset1
        sta span + Span::first + 1
        ldy #Array::size
        lda (array),y
        sta span + Span::size
        iny
        lda (array),y
        sta span + Span::size + 1
        ldy #Array::count + 2
        lda (array),y
        adc #ARRAY_BANKS        ; C is set
        adc array
        sta span + Span::buffer
        lda array+1
        adc #0
        sta span + Span::buffer + 1
        jmp span_stage
.endproc

        .rodata
; For each power of two, the fields of Array from offset_branch on.
array_shift_entries:
.repeat 10, shift
        .byte .ident(.sprintf("size%d", 1 << shift)) - (offset_branch + 2)
        .byte .ident(.sprintf("page%d", 1 << shift)) - (page_branch + 2)
        .word $10000 - (PAGE_SIZE >> shift)
.endrepeat
