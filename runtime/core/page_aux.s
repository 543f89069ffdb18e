; The page cache's second level: copies of pages, as they are on disk, in the auxiliary store.
;
; Storing a page costs a third of a read from a hard disk, and most pages of a large file are
; never wanted again. So a page is stored only from its second transfer on, as told by one bit
; a page; pages share bits, which errs towards storing.

        .include "core/mli.inc"
        .include "core/page_cache.inc"
        .include "core/store.inc"

SEEN_BYTES = 128

        .bss
seen:       .res SEEN_BYTES
operation:  .res 1
frame:      .res 1

        .code

; A routine for page_backing. The client claims and releases the store.
.proc page_aux
        sta operation
        stx frame
        tay
        beq forget
        jsr mark_seen
        beq from_disk
        lda operation
        cmp #MLI_READ
        bne :+
        jsr describe
        jsr ovl_aux_get
        bcc done
:       jsr from_disk
        bcs done
        jsr describe
        jsr ovl_aux_put
        clc
done:   rts

from_disk:
        lda operation
        ldx frame
        jmp page_disk

forget: stx ovl_aux_owner
        txa
        bne one
all:    inc ovl_aux_owner       ; owner 0 is the overlay loader
        beq done
        jsr one
        jmp all
one:    jmp ovl_aux_forget
.endproc

; In:       X = frame
; Out:      Z set if its page had not been seen before. Patches itself.
.proc mark_seen
        lda page_owner,x
        asl a
        asl a
        asl a
        asl a
        asl a
        eor page_low,x
        sta bit_number+1
        and #SEEN_BYTES - 1
        tay
        lda page_high,x
bit_number:
        ldx #0
        cpx #SEEN_BYTES
        rol a
        and #7
        tax
        lda #0
        sec
:       rol a
        dex
        bpl :-
        tax
        and seen,y
        php
        txa
        ora seen,y
        sta seen,y
        plp
        rts
.endproc

.proc describe
        ldx frame
        lda #0
        sta ovl_aux_address
        sta ovl_aux_length
        txa
        asl a
        adc page_origin
        sta ovl_aux_address+1
        lda #>PAGE_SIZE
        sta ovl_aux_length+1
        lda page_low,x
        sta ovl_aux_key
        lda page_high,x
        sta ovl_aux_key+1
        lda page_owner,x
        sta ovl_aux_owner
        rts
.endproc
