; Freeing paged records, and finding the holes again. record.inc describes the file.

        .include "cc65/record.inc"

hints   = ptr3                  ; the 256 hints that include that of page `candidate`

        .bss
candidate:      .res 2          ; the page where a search begins

        .code

; Both pages are in memory before either changes, so that a failure changes nothing.
.proc _ovl_record_free
        cpx #0
        bne :+
        tay
        beq succeeded
:       ldy #PAGE_WRITE
        sty tmp1
        jsr record_find
        bcs status
        lda page_number
        sta candidate
        lda page_number+1
        sta candidate+1
        ldx page_recent
        stx tmp1
        lda page_locks,x        ; the count itself may be at its limit
        pha
        lda #1
        sta page_locks,x
        lda #PAGE_WRITE
        jsr get_hints
        tay
        ldx tmp1
        pla
        sta page_locks,x
        tya
        bcs status

        ldx granule
        lda #START_MAP
        jsr record_flip
next:   lda #USED_MAP
        jsr record_flip
        inx
        cpx #PAGE_GRANULES
        beq freed
        lda #START_MAP
        jsr record_test
        bne freed
        lda #USED_MAP
        jsr record_test
        bne next

freed:  lda #PAGE_GRANULES      ; never fits, so the whole page is measured
        sta wanted
        jsr record_fit
        lda tmp4
        ldy candidate
        sta (hints),y
        cmp record_largest_hole
        bcc :+
        sta record_largest_hole
:       lda #<find_hole
        sta record_hole_hook+1
        lda #>find_hole
        sta record_hole_hook+2
succeeded:
        clc
status: jmp data_status
.endproc

; The routine behind record_hole_hook: from the latest hole upward, then from the floor.
.proc find_hole
        lda record_largest_hole
        cmp wanted
        bcc none
        lda candidate
        cmp record_floor
        lda candidate+1
        sbc record_floor+1
        bcc from_floor
        jsr search
        bcs done
        bne done
from_floor:
        lda record_floor
        sta candidate
        lda record_floor+1
        sta candidate+1
        jsr search
        bcs done
        bne done
        ldx wanted
        dex
        stx record_largest_hole
none:   lda #0
done:   rts
.endproc

; Out:      as record_hole_hook, for the pages from `candidate` to the top
.proc search
        jsr below_top
        bcs none
        lda #PAGE_READ
        jsr get_hints
        bcs done
        ldy candidate
:       lda (hints),y
        cmp wanted
        bcs hinted
        iny
        bne :-
        sty candidate
        inc candidate+1
        bne search              ; always

hinted: sty candidate
        jsr below_top
        bcs none
        sty page_number
        lda candidate+1
        sta page_number+1
        lda #PAGE_READ
        jsr record_get
        bcs done
        jsr record_fit
        clc
        bne done
        lda #PAGE_WRITE         ; the hole has been used since
        jsr get_hints
        bcs done
        lda tmp4
        ldy candidate
        sta (hints),y
        bcc search              ; always

none:   lda #0
        clc
done:   rts

below_top:
        lda candidate
        cmp record_top
        lda candidate+1
        sbc record_top+1
        rts
.endproc

; In:       A = mode
.proc get_hints
        tay
        lda #0
        sta hints
        sta page_number+1
        lda candidate+1
        lsr a
        sta page_number
        tya
        jsr page_get
        bcs done
        sta hints+1
        lda candidate+1
        lsr a
        bcc done
        inc hints+1
        clc
done:   rts
.endproc
