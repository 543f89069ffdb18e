; Making a path full and uniform, so that it outlasts the prefix and one file has one spelling.

        .include "arrays/virtual.inc"

length  = DEST

        .segment "PATHS"
virtual_path:
        .res PRODOS_PATH_LIMIT + 1

        .data
get_prefix:
        .byte 1
        .addr virtual_path
on_line:
        .byte 2
unit:   .byte 0
        .addr virtual_path + 1

        .code

; Raises ProDOS errors; a path that is empty or too long is a bad one.
; In:       INDEX = text, A = its length
; Out:      virtual_path
.proc virtual_set_path
        sta length
        ldx #0
        ldy #0
        lda (INDEX),y
        cmp #'/'
        beq append
        mli MLI_GET_PREFIX, get_prefix
        ldx virtual_path
        bne append

        ; With no prefix, BASIC.SYSTEM means the volume in the drive that it used last.
        lda BI_DRIVE
        and #2
        asl a
        asl a
        ora BI_SLOT
        asl a
        asl a
        asl a
        asl a
        sta unit
        mli MLI_ON_LINE, on_line
        bcs failed
        lda virtual_path+1
        and #$0F
        tax
        inx
        inx
        lda #'/'
        sta virtual_path+1
        sta virtual_path,x

append: lda #MLI_BAD_PATH
        cpx #PRODOS_PATH_LIMIT
        bcs failed
        lda (INDEX),y
        cmp #'a'
        bcc :+
        and #$5F
:       inx
        sta virtual_path,x
        iny
        cpy length
        bne append
        cmp #'/'
        bne :+
        dex
:       stx virtual_path
        rts
failed: jmp virtual_raise
.endproc
