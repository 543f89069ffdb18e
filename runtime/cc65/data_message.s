; const char *ovl_data_message(void);

        .include "cc65/data.inc"

        .rodata
messages:                       ; in the order of the errors' numbers
        .asciiz "no error"
        .asciiz "disk full"
        .asciiz "write protected"
        .asciiz "I/O error"
        .asciiz "volume not found"
        .asciiz "index out of range"
        .asciiz "every page is locked"
        .asciiz "out of memory"
        .asciiz "bad argument"
        .asciiz "bad path"
        .asciiz "file not found"
        .asciiz "too large"
        .asciiz "too many files"
        .asciiz "file in use"
        .asciiz "data pages do not match the program"
        .assert * - messages <= 256, error, "the messages are indexed by Y"

        .code
.proc _ovl_data_message
        ldy #0
        ldx _ovl_data_error
        beq found
skip:   iny
        lda messages-1,y
        bne skip
        dex
        bne skip
found:  tya
        ldx #>messages
        clc
        adc #<messages
        bcc :+
        inx
:       rts
.endproc
