; Every kind of data page from ca65, with no C. It prints far text as it goes.

        .include "ovl65.inc"
        .include "zeropage.inc"
        .import pushax, pusheax, _exit
        .forceimport __STARTUP__
        .export _main

        OVL_FAR_BEGIN greeting
        .byte "far ok", 10, 0
        OVL_FAR_END
        OVL_FAR_BEGIN farewell
        .byte "all ok", 10, 0
        OVL_FAR_END

.macro load value
        lda #<(value)
        ldx #>(value)
.endmacro

.macro load_long value
        load (value) >> 16
        sta sreg
        stx sreg+1
        load value
.endmacro

        .rodata
path:   .asciiz "NUMBERS"
last:   OVL_FAR_WORD farewell

        .bss
array:  .res 2
record: .res 2

        .code
.proc _main
        OVL_FAR_LOAD greeting
        jsr _ovl_far_print

        load path
        jsr pushax
        load 3
        jsr pushax
        load_long 100000
        jsr _ovl_array_open
        sta array
        stx array+1
        jsr pushax
        load_long 99999
        jsr pusheax
        lda #OVL_WRITE
        jsr _ovl_array_ref
        jsr point
        lda #42
        sta (ptr1),y

        load 10
        jsr _ovl_record_new
        sta record
        stx record+1
        jsr pushax
        lda #OVL_WRITE
        jsr _ovl_record_ref
        jsr point
        lda record
        ldx record+1
        jsr _ovl_record_free
        jsr succeed

        jsr _getheaptop
        inx
        jsr _setheaptop
        jsr succeed
        lda array
        ldx array+1
        jsr _ovl_array_close
        jsr succeed
        lda last
        ldx last+1
        jmp _ovl_far_print
.endproc

; In:       A/X = a reference, which must not be NULL
; Out:      (ptr1),y is its first byte
.proc point
        sta ptr1
        stx ptr1+1
        ldy #0
        txa
        beq fail
        rts
.endproc

.proc succeed
        txa
        bne fail
        rts
.endproc

.proc fail
        lda _ovl_data_error
        jmp _exit
.endproc
