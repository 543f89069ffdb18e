; Turns an inner failure into ovl_data_error and a C result.

        .include "cc65/data.inc"

FIRST_PRODOS_ERROR = $20

        .bss
_ovl_data_error:        .res 1
_ovl_data_oserror:      .res 1

        .rodata
causes: .byte MLI_DISK_FULL,        OVL_DISK_FULL
        .byte MLI_DIRECTORY_FULL,   OVL_DISK_FULL
        .byte MLI_WRITE_PROTECTED,  OVL_WRITE_PROTECTED
        .byte MLI_ACCESS_DENIED,    OVL_WRITE_PROTECTED
        .byte MLI_NO_DEVICE,        OVL_NO_VOLUME
        .byte MLI_DISK_SWITCHED,    OVL_NO_VOLUME
        .byte MLI_DEVICE_OFFLINE,   OVL_NO_VOLUME
        .byte MLI_NO_VOLUME,        OVL_NO_VOLUME
        .byte MLI_BAD_PATH,         OVL_BAD_PATH
        .byte MLI_NO_DIRECTORY,     OVL_BAD_PATH
        .byte MLI_NO_FILE,          OVL_NO_FILE
        .byte MLI_TOO_MANY_FILES,   OVL_TOO_MANY_FILES
        .byte MLI_FILE_OPEN,        OVL_FILE_IN_USE
CAUSES_SIZE = * - causes

        .code

; In:       C clear for success, else A = error
; Out:      A/X = 0 or -1
.proc data_status
        bcs data_fail
        lda #0
        tax
        rts
.endproc

; In:       A = error
; Out:      A/X = -1
.proc data_fail
        jsr data_null
        dex
        txa
        rts
.endproc

; In:       A = error
; Out:      A/X = 0
.proc data_null
        ldx #0
        cmp #PAGE_ALL_LOCKED
        bne :+
        lda #OVL_ALL_LOCKED
:       cmp #FIRST_PRODOS_ERROR
        bcc record
        tax
        ldy #CAUSES_SIZE
search: cmp causes-2,y
        beq known
        dey
        dey
        bne search
        lda #OVL_IO_ERROR
        bne record              ; always
known:  lda causes-1,y
record: sta _ovl_data_error
        stx _ovl_data_oserror
        lda #0
        tax
        rts
.endproc
