; Far data: the items that the linker put in NAME.PAGES. far_format.inc describes the file.

        .include "cc65/data.inc"
        .include "cc65/far_format.inc"
        .import _malloc, _free, popax, popeax
        .import ovl_far_header, ovl_far_entries: absolute
        .import page_select, page_file_call, page_position
        .export far_locate, far_left

        .bss
file:           .res 1          ; 0 until it has been checked
item:           .res 2
known_item:     .res 2          ; the one that `entry` describes, or 0
entry:          .res FAR_HEADER_SIZE
offset:         .res 4
size:           .res 2
far_left:       .res 3
buffer:         .res 2          ; for references that straddle pages
buffer_size:    .res 2

        .rodata
suffix: .asciiz "PAGES"

        .code

.proc _ovl_far_size
        jsr look_up
        bcs failed
        lda entry + FAR_ENTRY_LENGTH + 2
        sta sreg
        lda #0
        sta sreg+1
        lda entry + FAR_ENTRY_LENGTH
        ldx entry + FAR_ENTRY_LENGTH + 1
        rts
failed: jsr data_fail
        sta sreg
        sta sreg+1
        rts
.endproc

.proc _ovl_far_copy
        jsr pop_run
        php
        pha
        jsr popax
        sta data_to
        stx data_to+1
        pla
        plp
        bcs :+
        lda size
        ldx size+1
        jsr read
:       jmp data_status
.endproc

.proc _ovl_far_ref
        jsr pop_run
        bcs failed
        lda #<PAGE_SIZE
        cmp size
        lda #>PAGE_SIZE
        sbc size+1
        bcc bad_argument
        lda size
        ora size+1
        beq bad_argument

        jsr data_settle
        lda file
        sta page_file
        lda data_from+2
        lsr a
        sta page_number+1
        lda data_from+1
        ror a
        sta page_number
        lda #0
        rol a
        sta tmp2
        lda data_from
        adc size
        tay
        lda tmp2
        adc size+1
        cpy #<(PAGE_SIZE + 1)
        sbc #>(PAGE_SIZE + 1)
        bcs straddle
        lda #PAGE_READ
        jsr page_get
        bcs failed
        adc tmp2
        tax
        lda data_from
        rts

bad_argument:
        lda #OVL_BAD_ARGUMENT
failed: jmp data_null

straddle:
        jsr grow_buffer
        bcs failed
        ldx #1
:       lda size,x
        sta span + Span::size,x
        lda buffer,x
        sta span + Span::buffer,x
        dex
        bpl :-
        lda data_from
        sta span + Span::first
        lda data_from+1
        and #1
        sta span + Span::first + 1
        lda #PAGE_READ
        sta tmp1
        jmp span_stage
.endproc

.proc grow_buffer
        lda buffer_size
        cmp size
        lda buffer_size+1
        sbc size+1
        bcs enough
        lda buffer
        ldx buffer+1
        jsr _free
        lda size
        ldx size+1
        sta buffer_size
        stx buffer_size+1
        jsr _malloc
        sta buffer
        stx buffer+1
        txa
        bne enough
        sta buffer_size
        sta buffer_size+1
        lda #OVL_NO_MEMORY
        sec
        rts
enough: clc
        rts
.endproc

; As far_locate, and check that `size` bytes are left.
; In:       A/X = size; the item and the offset on the C stack
.proc pop_run
        sta size
        stx size+1
        jsr popeax
        jsr far_locate
        bcs done
        lda far_left+2
        bne done
        lda far_left
        cmp size
        lda far_left+1
        sbc size+1
        bcc out_of_range
        clc
done:   rts
.endproc

; In:       A/X/sreg = offset; the item on the C stack
; Out:      data_from = that place, far_left = the bytes from there to the item's end
.proc far_locate
        sta offset
        stx offset+1
        lda sreg
        sta offset+2
        lda sreg+1
        sta offset+3
        jsr popax
        jsr look_up
        bcs done
        lda offset+3
        bne out_of_range
        ldx #<-3
:       lda entry + FAR_ENTRY_OFFSET + 3 - $100,x
        adc offset + 3 - $100,x
        sta data_from + 3 - $100,x
        inx
        bne :-
        lda file
        sta data_from + Place::file
        ldx #<-3
        sec
:       lda entry + FAR_ENTRY_LENGTH + 3 - $100,x
        sbc offset + 3 - $100,x
        sta far_left + 3 - $100,x
        inx
        bne :-
        bcc out_of_range
        clc
done:   rts
.endproc

.proc out_of_range
        lda #OVL_BAD_INDEX
        sec
        rts
.endproc

; In:       A/X = item
; Out:      entry = its directory entry
.proc look_up
        sta item
        stx item+1
        sec
        sbc #FAR_FIRST_ENTRY
        bcs :+
        dex
:       cmp #<ovl_far_entries
        txa
        sbc #>ovl_far_entries
        bcs out_of_range
        lda item
        eor known_item
        bne unknown
        lda item+1
        eor known_item+1
        beq done

unknown:
        lda #0
        sta known_item
        sta known_item+1
        jsr open
        bcs done
        ldy #FAR_ENTRY_SIZE
        jsr from_start
:       clc
        lda data_from
        adc item
        sta data_from
        lda data_from+1
        adc item+1
        sta data_from+1
        bcc :+
        inc data_from+2
:       dey
        bne :--
        lda #FAR_ENTRY_SIZE
        jsr read_entry
        bcs done
        lda item
        sta known_item
        lda item+1
        sta known_item+1
done:   rts
.endproc

; Attach the file and check, once, that it is whole and of this link.
.proc open
        clc
        lda file
        bne done
        lda #<suffix
        ldx #>suffix
        jsr data_name_sibling
        bcs done
        jsr data_attach
        bcs done
        lda page_file
        sta file
        jsr page_select
        bcs refuse
        lda #MLI_GET_EOF
        jsr page_file_call
        bcs refuse
        ldx #2
:       lda page_position,x
        cmp ovl_far_header + FAR_HEADER_LENGTH,x
        bne stale
        dex
        bpl :-
        jsr from_start
        lda #FAR_HEADER_SIZE
        jsr read_entry
        bcs refuse
        ldx #FAR_HEADER_SIZE - 1
:       lda entry,x
        cmp ovl_far_header,x
        bne stale
        dex
        bpl :-
        clc
done:   rts

stale:  lda #OVL_STALE_PAGES
refuse: pha
        lda file
        jsr data_detach
        lda #0
        sta file
        pla
        sec
        rts
.endproc

; Keeps Y.
.proc from_start
        lda #0
        sta data_from
        sta data_from+1
        sta data_from+2
        lda file
        sta data_from + Place::file
        rts
.endproc

; In:       A = bytes
.proc read_entry
        ldx #<entry
        stx data_to
        ldx #>entry
        stx data_to+1
        ldx #0
        ; fall through
.endproc

; Copy from data_from to the address in data_to.
; In:       A/X = bytes
.proc read
        sta data_length
        stx data_length+1
        lda #0
        sta data_length+2
        sta data_to + Place::file
        jmp data_transfer
.endproc
