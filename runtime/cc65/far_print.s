; Printing far text, a few characters at a time, through the same write() as stdio.

        .include "cc65/data.inc"
        .import far_locate, far_left, _write, pushax, push1

CHUNK = 32

        .bss
text:   .res CHUNK
length: .res 1

        .code

.proc _ovl_far_print
        jsr pushax
        lda #0
        tax
        sta sreg
        sta sreg+1
        ; fall through
.endproc

.proc _ovl_far_print_from
        jsr far_locate
        bcs status
next:   lda far_left+1
        ora far_left+2
        bne whole
        lda far_left
        beq done
        cmp #CHUNK
        bcc :+
whole:  lda #CHUNK
:       sta length
        sta data_length
        lda #<text
        sta data_to
        lda #>text
        sta data_to+1
        lda #0
        sta data_to + Place::file
        sta data_length+1
        sta data_length+2
        jsr data_transfer
        bcs status
        sec
        lda far_left
        sbc length
        sta far_left
        bcs measure
        lda far_left+1
        bne :+
        dec far_left+2
:       dec far_left+1

measure:
        ldx #0
:       lda text,x
        beq terminated
        inx
        cpx length
        bne :-
        jsr print
        jmp next

terminated:
        stx length
        jsr print
done:   clc
status: jmp data_status

print:  jsr push1               ; standard output
        lda #<text
        ldx #>text
        jsr pushax
        lda length
        ldx #0
        jmp _write
.endproc
