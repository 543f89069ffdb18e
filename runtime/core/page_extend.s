; Lengthening a file so that no later write has to deepen its index.
;
; When a file outgrows one block, and again at 128 KB, ProDOS gives it a new key block. If the
; write of that block fails, ProDOS keeps the new key all the same and the file's earlier blocks
; are lost. Writing the last byte at once takes that step while a new file holds nothing.

        .include "core/mli.inc"
        .include "core/page_cache.inc"
        .import page_select, page_file_call, page_call, page_position

        .rodata
last_byte:                      ; the address and count of a WRITE
        .addr zero
        .word 1
zero:   .byte 0

        .code
.proc page_extend
        lda page_file
        jsr page_select
        bcs done
        lda #MLI_GET_EOF
        jsr page_file_call
        bcs done
        lda page_position
        cmp page_length
        lda page_position+1
        sbc page_length+1
        lda page_position+2
        sbc page_length+2
        bcs long_enough

        ldx #<-3                ; C is clear, which takes one off
:       lda page_length+3-$100,x
        sbc #0
        sta page_position+3-$100,x
        inx
        bne :-
        lda #MLI_SET_EOF
        jsr page_file_call
        bcs done
        lda #MLI_SET_MARK
        jsr page_file_call
        bcs done
        ldx #3
:       lda last_byte,x
        sta page_position,x
        dex
        bpl :-
        lda #MLI_WRITE
        ldy #4
        jmp page_call

long_enough:
        clc
done:   rts
.endproc
