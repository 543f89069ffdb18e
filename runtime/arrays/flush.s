; Getting changes to the disk without being asked. A program cannot end without either waiting
; for a key or going through BASIC.SYSTEM to ProDOS, so those two are hooked. The first is also
; when disks are swapped, and the second when an array's file may be read, changed or deleted.

        .include "arrays/virtual.inc"

HOOKED_CALL_MASK = <~(MLI_FLUSH ^ MLI_GET_FILE_INFO) ; makes the latter of ON_LINE, CLOSE and FLUSH
CLOSE_ALL_LEVEL = 7             ; BASIC.SYSTEM's, for a bare CLOSE and before LOAD, RUN and BYE

        .data
; PROMPT at the last attempt to flush, or 0 if an array has been used since. It keeps a failure
; from being repeated at every key, and from being reported more than once.
virtual_flushed_at:
        .byte 0

virtual_disk_error:
        .byte 0                 ; of the last virtual_check_disk
probe:  .byte 10                ; GET_FILE_INFO on the file that was opened last
virtual_probe_path:
        .addr virtual_paths
        .res 15, 0

        .segment "ENTRY"

; As virtual_flush, and empty the cache. Changes to a file that has been deleted are given up.
.proc virtual_release
        lsr virtual_last_name   ; the name may be about to mean another file
        jsr virtual_flush
        bcc :+
        cmp #MLI_NO_FILE
        beq abandon
        sec
        rts
abandon:
        jsr virtual_abandon
:       jmp page_forget
.endproc

        .code

; Write all changes and close the file. May fail; uses no zero page.
.proc virtual_flush
        jsr virtual_check_disk
        bne flushed
        jsr virtual_commit
        jsr page_flush          ; even if that failed
        jsr virtual_commit
        bcs flushed
        jmp page_flush
.endproc

; ProDOS reads and writes an open file on whatever disk is now in its drive, so at any time when
; that may have been swapped the file is asked for by name.
; Out:      Z clear, C set and A = error on failure
.proc virtual_check_disk
        lda page_open_reference
        beq :+
        mli MLI_GET_FILE_INFO, probe
:       sta virtual_disk_error
.endproc
flushed:
        rts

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
        cpx #BASIC_PROMPT
        bne resume              ; a program is asking: try again when it ends
        jsr BI_TRANSLATE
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
        jmp virtual_key_hook    ; until virtual_install exchanges it

; Stands between BASIC.SYSTEM and ProDOS. Every command that names a file begins with
; GET_FILE_INFO. A failure stops a CLOSE or FLUSH once, so that BYE loses nothing unseen.
; Keeps X and Y.
.proc virtual_mli_hook
        lda BI_MLI_CALL
        and #HOOKED_CALL_MASK
        cmp #MLI_GET_FILE_INFO
        bne virtual_mli_next
        txa
        pha
        tya
        pha
        jsr virtual_release
        bcc resume
        ldy BI_MLI_CALL
        cpy #MLI_CLOSE
        bcc resume
        beq :+
        cmp #MLI_NO_VOLUME      ; the FLUSH of all files that follows any error would write ours
        bne :+                  ; to the wrong disk, so it gets a reference that is no file's
        sta BI_FLUSH_REFERENCE
:       ldy PRODOS_LEVEL
        cpy #CLOSE_ALL_LEVEL
        bne resume
        ldy #BASIC_PROMPT
        cpy virtual_flushed_at
        sty virtual_flushed_at
        bne virtual_raise
resume: pla
        tay
        pla
        tax
.endproc
virtual_mli_next:
        jmp virtual_mli_hook    ; until virtual_install exchanges it

; An open file on a disk that has gone gives only a device's error; a flush tells the real cause.
; In:       A = ProDOS error
.proc virtual_raise
        cmp #MLI_BAD_PATH       ; the first that is not a device's
        bcs known
        pha
        jsr virtual_flush
        cmp #MLI_NO_VOLUME
        beq known
        pla
known:  jsr BI_TRANSLATE
        jmp BI_ERROR
.endproc
