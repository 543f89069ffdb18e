; The page cache's second level: copies of pages, as they are on disk, in the auxiliary store.
;
; Storing a page costs a third of a read from a hard disk, and most pages of a large file are
; never wanted again. So a page is stored when it is read for the second time, and from then on
; each write renews the copy. Two bits a page tell which; pages share bits, which errs towards
; storing.

        .include "core/mli.inc"
        .include "core/page_cache.inc"
        .include "core/store.inc"

MAP_BYTES = 128

        .bss
seen:       .res MAP_BYTES
stored:     .res MAP_BYTES      ; never cleared, since another page may rely on the same bit
operation:  .res 1
frame:      .res 1

        .code

; A routine for page_backing. The client claims and releases the store.
.proc page_aux
        sta operation
        stx frame
        tay
        beq forget
        jsr select_bit
        and stored,y
        bne held
        txa
        and seen,y
        bne again
        txa
        ora seen,y
        sta seen,y
from_disk:
        lda operation
        ldx frame
        jmp page_disk

again:  lda operation
        cmp #MLI_READ
        bne from_disk
        beq keep                ; always
held:   lda operation
        cmp #MLI_READ
        bne keep
        jsr describe
        jsr ovl_aux_get
        bcc done
keep:   jsr from_disk
        bcs done
        jsr describe
        jsr ovl_aux_put
        bcs :+
        jsr select_bit
        ora stored,y
        sta stored,y
:       clc
done:   rts

forget: ldy #MAP_BYTES - 1      ; A is 0
:       sta seen,y
        dey
        bpl :-
        stx ovl_aux_owner
        txa
        bne one
all:    inc ovl_aux_owner       ; owner 0 is the overlay loader
        beq done
        jsr one
        jmp all
one:    jmp ovl_aux_forget
.endproc

; Patches itself.
; Out:      Y = the byte of a map for the page in `frame`, A = X = its bit
.proc select_bit
        ldx frame
        lda page_owner,x
        asl a
        asl a
        asl a
        asl a
        asl a
        eor page_low,x
        sta bit_number+1
        and #MAP_BYTES - 1
        tay
        lda page_high,x
bit_number:
        ldx #0
        cpx #MAP_BYTES
        rol a
        and #7
        tax
        lda #0
        sec
:       rol a
        dex
        bpl :-
        tax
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
