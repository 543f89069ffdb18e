; Getting changes to the disk without being asked. A program cannot end without either waiting
; for a key or going through BASIC.SYSTEM to ProDOS, so those two are hooked. The first is also
; when disks are swapped, and the second when an array's file may be read, changed or deleted.

        .include "arrays/virtual.inc"

APPLESOFT_PROMPT = ']' | $80
CLOSE_ALL_LEVEL  = 7            ; BASIC.SYSTEM's, for a bare CLOSE and before LOAD, RUN and BYE

        .data
; PROMPT at the last attempt to flush, or 0 if an array has been used since. It keeps a failure
; from being repeated at every key, and from being reported more than once.
virtual_flushed_at:
        .byte 0

        .code

; Write all changes and close the file. May fail; uses no zero page.
.proc virtual_flush
        jsr virtual_commit
        jsr write_pages
        jsr virtual_commit      ; a second try reopens the file, and so tells if its volume is gone
        bcs done
write_pages:
        lda #0
        jmp page_flush
done:   rts
.endproc

; The same, and empty the cache. Changes to a file that has been deleted are given up.
.proc virtual_release
        lsr virtual_last_name   ; the name may be about to mean another file
        jsr virtual_flush
        bcc :+
        cmp #MLI_NO_FILE
        sec
        bne virtual_flush::done
        jsr virtual_abandon
:       lda #0
        jmp page_forget
.endproc

; Stands before BASIC.SYSTEM's input routine. Keeps the registers.
.proc virtual_key_hook
        bit BI_READING
        bmi virtual_key_next
        pha
        txa
        pha
        tya
        pha
        lda PROMPT
        cmp virtual_flushed_at
        beq resume
        jsr virtual_flush
        ldx PROMPT
        stx virtual_flushed_at
        bcc resume
        cpx #APPLESOFT_PROMPT
        bne resume              ; a program is asking: try again when it ends
        jsr translate
        jsr BI_PRINT_ERROR
        lda PROMPT
        jsr COUT
resume: pla
        tay
        pla
        tax
        pla
.endproc
virtual_key_next:
        jmp $FFFF

; Stands between BASIC.SYSTEM and ProDOS. Every command that names a file begins with
; GET_FILE_INFO. A failure stops a closing of all files once, so that BYE loses nothing unseen.
; Keeps X and Y.
.proc virtual_mli_hook
        bit SIGNATURE
        lda BI_MLI_CALL
        and #<~(MLI_CLOSE ^ MLI_GET_FILE_INFO)
        cmp #MLI_GET_FILE_INFO
        bne virtual_mli_next
        txa
        pha
        tya
        pha
        jsr virtual_release
        bcc resume
        ldy PRODOS_LEVEL
        cpy #CLOSE_ALL_LEVEL
        bne resume
        ldy BI_MLI_CALL
        cpy #MLI_CLOSE
        bne resume
        ldy #APPLESOFT_PROMPT
        cpy virtual_flushed_at
        sty virtual_flushed_at
        bne virtual_raise
resume: pla
        tay
        pla
        tax
.endproc
virtual_mli_next:
        jmp $FFFF

; In:       A = ProDOS error
.proc virtual_raise
        jsr translate
        jmp BI_ERROR
.endproc

; BASIC.SYSTEM's commands give a missing file the code of a missing volume, and so do we.
.proc translate
        cmp #MLI_NO_FILE
        bne :+
        lda #MLI_NO_VOLUME
:       jmp BI_TRANSLATE
.endproc
