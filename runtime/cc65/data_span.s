; References that straddle two pages. The bytes are staged in one piece, and if they were
; referenced for writing they go back at the next call, before either page can be replaced.

        .include "cc65/data.inc"

page    = ptr2
whole   = ptr3

        .bss
span:   .tag Span
left:   .res 2

        .code

; In:       page_file, page_number = the first page; tmp1 = mode; span = its size and buffer,
;           and in `first` its offset in the page
; Out:      A/X = the reference, as a C result
.proc span_stage
        lda tmp1
        jsr page_get
        bcs failed
        adc span + Span::first + 1
        sta span + Span::first + 1
        stx tmp2
        lda page_locks,x        ; the count itself may be at its limit
        pha
        lda #1
        sta page_locks,x
        inc page_number
        bne :+
        inc page_number+1
:       lda tmp1
        jsr page_get
        sta span + Span::second
        tay
        ldx tmp2
        pla
        sta page_locks,x
        tya
        bcs failed

        bit data_pending
        bvc stage
        ldy #COPIES_FIND
        jsr data_copies_hook
        bcs done
stage:  lda #<settle
        sta data_settler+1
        lda #>settle
        sta data_settler+2
        lda tmp1
        and #PENDING_STORE
        ora data_pending
        sta data_pending
        jsr span_load
        lda span + Span::buffer
        ldx span + Span::buffer + 1
done:   rts
failed: jmp data_null
.endproc
        .assert PENDING_STORE = PAGE_WRITE - PAGE_READ, error, "the mode's bit is used as it is"

.proc settle
        bpl copies              ; A = data_pending
        and #<~PENDING_STORE
        sta data_pending
        lda #<store
        ldx #>store
        jsr span_walk
copies: ldy #COPIES_MERGE
        jmp data_copies_hook

store:  dey
        lda (whole),y
        sta (page),y
        tya
        bne store
        rts
.endproc

.proc span_load
        lda #<load
        ldx #>load
        jmp span_walk
load:   dey
        lda (page),y
        sta (whole),y
        tya
        bne load
        rts
.endproc

; Call a routine for each piece of the span that lies within 256 aligned bytes, with ptr2 = the
; piece in its page, ptr3 = the piece in the buffer and Y = its size (0 for 256). Patches itself.
; In:       A/X = the routine
; Clobbers: ptr2, ptr3, tmp4
.proc span_walk
        sta visit+1
        stx visit+2
        ldx #1
:       lda span + Span::first,x
        sta page,x
        lda span + Span::buffer,x
        sta whole,x
        lda span + Span::size,x
        sta left,x
        dex
        bpl :-

piece:  lda page
        eor #$FF
        sta tmp4                ; one less than the room up to the boundary
        clc
        lda left
        sbc tmp4
        tax
        lda left+1
        sbc #0
        bcc last
        stx left
        sta left+1
        ldy tmp4
        iny
        jsr visit
        sec
        lda whole
        adc tmp4
        sta whole
        bcc :+
        inc whole+1
:       lda #0
        sta page
        inc page+1
        lda page+1
        eor page_origin
        lsr a
        bcs piece               ; the second half of the same frame
        lda span + Span::second
        sta page+1
        bcc piece               ; always

last:   ldy left
        bne visit
        rts
visit:  jmp $0000
.endproc
