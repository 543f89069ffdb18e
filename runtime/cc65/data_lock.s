; Locks. A reference into a frame pins the frame. One that straddles two pages pins both and
; gets a copy on the heap, with a shadow that shows which bytes its holder has changed: every
; call merges the two sides, so other views of the file stay coherent with it.

        .include "cc65/data.inc"
        .import _malloc, _free

.struct Copy
        next    .addr
        locks   .byte
        span    .tag Span       ; the bytes follow, then their shadow
.endstruct

LOCK_LIMIT = $FF

        .bss
copies:         .res 2          ; a list, laid out as Copy::next
current:        .res 2
before:         .res 2
reference:      .res 2

        .code

.proc _ovl_lock
        cpx #0
        beq done
        jsr identify
        bcc frame
        bne counted
        lda reference
        cmp span + Span::buffer
        bne bad_argument
        lda reference+1
        cmp span + Span::buffer + 1
        bne bad_argument
        jmp make_copy

counted:
        ldy #Copy::locks
        lda (ptr4),y
        adc #0                  ; C is set
        bcs bad_argument
        sta (ptr4),y
        bcc same                ; always
frame:  lda page_locks,x
        cmp #LOCK_LIMIT
        beq bad_argument
        inc page_locks,x
same:   lda reference
        ldx reference+1
done:   rts

bad_argument:
        lda #OVL_BAD_ARGUMENT
        jmp data_null
.endproc

.proc _ovl_unlock
        jsr identify
        bcc frame
        beq bad_argument
        ldy #Copy::locks
        lda (ptr4),y
        sbc #1                  ; C is set
        sta (ptr4),y
        bne done
        lda data_pending        ; the latest reference stays valid
        and #PENDING_STORE
        pha
        jsr data_settle
        lda #<prune
        ldx #>prune
        jsr keeping_span
        pla
        ora data_pending
        sta data_pending
done:   clc
        jmp data_status

frame:  lda page_locks,x
        beq bad_argument
        dec page_locks,x
        bcc done                ; always

bad_argument:
        lda #OVL_BAD_ARGUMENT
        jmp data_fail
.endproc

; In:       A/X = a reference
; Out:      C clear and X = its frame; else Z clear and ptr4 = its copy; else Z set
.proc identify
        sta reference
        stx reference+1
        txa
        jsr frame_of
        dex
        cpx data_frames
        inx
        bcc done
        jsr first_copy
search: jsr next_copy
        beq unknown
        ldy #Copy::span + Span::buffer
        lda (ptr4),y
        cmp reference
        bne search
        iny
        lda (ptr4),y
        cmp reference+1
        bne search
        tax
unknown:
        sec
done:   rts
.endproc

; In:       A = high address
; Out:      X = frame
.proc frame_of
        sec
        sbc page_origin
        lsr a
        tax
        rts
.endproc

; Replace the staged span with a locked copy.
.proc make_copy
        jsr span_frames
        lda #LOCK_LIMIT
        cmp page_locks,x
        beq too_many
        cmp page_locks,y
        beq too_many
        lda span + Span::size + 1
        sta tmp1
        lda span + Span::size
        asl a
        rol tmp1
        adc #.sizeof(Copy)
        ldx tmp1
        bcc :+
        inx
:       jsr _malloc
        cpx #0
        bne :+
        lda #OVL_NO_MEMORY
        jmp data_null
too_many:
        jmp _ovl_lock::bad_argument

:       sta ptr1
        stx ptr1+1
        jsr data_settle
        jsr span_frames
        inc page_locks,x
        tya
        tax
        inc page_locks,x
        clc
        lda ptr1
        adc #.sizeof(Copy)
        sta span + Span::buffer
        lda ptr1+1
        adc #0
        sta span + Span::buffer + 1
        ldy #Copy::span + .sizeof(Span) - 1
:       lda span - Copy::span,y
        sta (ptr1),y
        dey
        cpy #Copy::locks
        bne :-
        lda #1
        sta (ptr1),y
        dey
:       lda copies,y
        sta (ptr1),y
        lda ptr1,y
        sta copies,y
        dey
        bpl :-

        lda #<fill
        ldx #>fill
        jsr span_walk
        lda #<serve
        sta data_copies_hook+1
        lda #>serve
        sta data_copies_hook+2
        lda #PENDING_COPIES
        sta data_pending
        lda span + Span::buffer
        ldx span + Span::buffer + 1
        rts
.endproc

; Out:      X, Y = the span's frames
.proc span_frames
        lda span + Span::second
        jsr frame_of
        tay
        lda span + Span::first + 1
        jmp frame_of
.endproc

; The routine behind data_copies_hook.
.proc serve
        cpy #COPIES_FIND
        bcc merge_all
        beq find
        jmp prune
.endproc

; Out:      C set and A/X = the locked copy of the span, if it has one
.proc find
        jsr first_copy
search: jsr next_copy
        clc
        beq done
        ldy #Copy::span
:       lda (ptr4),y
        cmp span - Copy::span,y
        bne search
        iny
        cpy #Copy::span + Span::buffer
        bne :-
        iny
        lda (ptr4),y
        tax
        dey
        lda (ptr4),y
done:   rts
.endproc

; Two rounds, so that each copy sees the changes of those after it.
.proc merge_all
        lda #<twice
        ldx #>twice
        jmp keeping_span
twice:  jsr round
round:  jsr first_copy
next:   jsr next_copy
        beq find::done
        jsr take_span
        lda #<merge
        ldx #>merge
        jsr span_walk
        jmp next
.endproc

.proc merge
        jsr find_shadow
next:   dey
        lda (ptr3),y
        cmp (ptr4),y
        beq :+
        sta (ptr2),y
:       lda (ptr2),y
        sta (ptr3),y
        sta (ptr4),y
        tya
        bne next
        rts
.endproc

.proc fill
        jsr find_shadow
next:   dey
        lda (ptr2),y
        sta (ptr3),y
        sta (ptr4),y
        tya
        bne next
        rts
.endproc

.proc find_shadow
        clc
        lda ptr3
        adc span + Span::size
        sta ptr4
        lda ptr3+1
        adc span + Span::size + 1
        sta ptr4+1
        rts
.endproc

; Free the copies that are unlocked, or whose file has just been dropped.
.proc prune
        jsr first_copy
search: jsr next_copy
        beq ended
        jsr take_span
        jsr span_frames
        lda page_owner,x
        beq unlink
        sty tmp4
        ldy #Copy::locks
        lda (ptr4),y
        bne search
        dec page_locks,x
        ldx tmp4
        dec page_locks,x
unlink: lda before
        sta ptr3
        lda before+1
        sta ptr3+1
        ldy #Copy::next + 1
:       lda (ptr4),y
        sta (ptr3),y
        dey
        bpl :-
        lda ptr4
        ldx ptr4+1
        jsr _free
        jmp prune

ended:  lda copies+1
        bne :+
        sta data_pending
:       rts
.endproc

; Call the routine at A/X, which may use `span`. Patches itself.
.proc keeping_span
        sta call+1
        stx call+2
        ldx #.sizeof(Span) - 1
:       lda span,x
        pha
        dex
        bpl :-
call:   jsr $0000
        ldx #0
:       pla
        sta span,x
        inx
        cpx #.sizeof(Span)
        bne :-
        rts
.endproc

.proc take_span
        ldy #Copy::span + .sizeof(Span) - 1
:       lda (ptr4),y
        sta span - Copy::span,y
        dey
        cpy #Copy::span
        bcs :-
        rts
.endproc

; Stand before the first copy.
.proc first_copy
        lda #<copies
        sta current
        lda #>copies
        sta current+1
        rts
.endproc

; Out:      ptr4 = the next copy; A = 0 and Z set if there is none
.proc next_copy
        ldy #1
:       lda current,y
        sta before,y
        sta ptr4,y
        dey
        bpl :-
        iny
        lda (ptr4),y
        sta current
        iny
        lda (ptr4),y
        sta current+1
        ldy current
        sty ptr4
        sta ptr4+1
        tay
        rts
.endproc
