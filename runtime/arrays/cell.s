; Elements on their way between the page cache and the ROM.
;
; The ROM is given the address of a cell and never that of a page, so an element may straddle
; two pages and a page may go at any time. Reads share one cell. A store has its own, the target,
; because LET takes the address first and then evaluates any number of other elements. Nothing
; says when the ROM has stored, so every later access and flush looks whether the target has
; changed; a store of the value already there dirties nothing.

        .include "arrays/virtual.inc"

.struct Cell
        offset  .res 3
        size    .byte
        file    .byte
        value   .res ::REAL_SIZE
.endstruct

        .data
cells:
loaded:         .res .sizeof(Cell), 0
target:         .res .sizeof(Cell), 0
cached_value:   .res REAL_SIZE, 0       ; the target's value as the page cache has it

virtual_target_file := target + Cell::file

        .code

; Fetch an element. Raises ProDOS errors. Patches itself.
; In:       VARNAM and the results of virtual_locate; C set if the caller may store
; Out:      Y,A = VARPNT = the element, valid until the next call of the same kind
.proc virtual_access
        php
        lda virtual_disk_error
        beq :+
        jsr virtual_check_disk
        bne failed
:       jsr virtual_commit
        bcs failed
        ldx VARNAM
        ldy VARNAM+1
first:  cpx #0
        bne other
second: cpy #0
        beq known
other:  stx first+1
        sty second+1
        jsr virtual_file
        sta loaded+Cell::file
known:  ldx #Cell::size + 1
:       lda element_offset-1,x
        sta loaded-1,x
        dex
        bne :-
        stx virtual_flushed_at
        lda #PAGE_READ
        jsr transfer
        bcs failed
        lda #<(loaded + Cell::value)
        ldy #>(loaded + Cell::value)
        plp
        bcc virtual_return_element
        ldx #REAL_SIZE - 1
        .assert Cell::value = REAL_SIZE, error, "one loop copies both halves of a cell"
:       lda loaded,x
        sta target,x
        lda loaded+Cell::value,x
        sta target+Cell::value,x
        sta cached_value,x
        dex
        bpl :-
        lda #<(target + Cell::value)
        ldy #>(target + Cell::value)
::virtual_return_element:
        sta VARPNT
        sty VARPNT+1
        rts
failed: jmp virtual_raise
.endproc

; The first letter of the array whose file is in the loaded cell. LSR makes it no letter.
virtual_last_name := virtual_access::first + 1

; Put the target in the page cache if it has changed. May fail; uses no zero page.
.proc virtual_commit
        clc
        ldx #REAL_SIZE
:       dex
        bmi done
        lda target+Cell::value,x
        eor cached_value,x
        beq :-
        ldx #target - cells
        lda #PAGE_WRITE
        jsr transfer
        bcs done

; Take the target as unchanged. Keeps C.
::virtual_abandon:
        ldx #REAL_SIZE - 1
:       lda target+Cell::value,x
        sta cached_value,x
        dex
        bpl :-
done:   rts
.endproc

; Copy a cell's value from or to the page cache. May fail. Patches itself.
; In:       A = PAGE_READ or PAGE_WRITE, X = the cell's offset in cells
.proc transfer
        sta mode+1
        lda cells+Cell::file,x
        sta page_file
        lda cells+Cell::size,x
        sta left
        lda cells+Cell::offset+2,x
        lsr a
        sta page_number+1
        lda cells+Cell::offset+1,x
        ror a
        sta page_number
        lda #0
        rol a
        ldy cells+Cell::offset,x

half:   sta upper+1             ; 1 in the second 256 bytes of a page
        stx cell+1
        sty start+1
mode:   lda #0
        jsr page_get
        bcs done
upper:  adc #0
        sta load+2
        sta store+2
cell:   ldx #0
start:  ldy #0
        bit mode+1
        bmi write
load:   lda $FF00,y
        sta cells+Cell::value,x
        dec left
        beq done
        inx
        iny
        bne load
        beq straddle            ; always
write:  lda cells+Cell::value,x
store:  sta $FF00,y
        dec left
        beq done
        inx
        iny
        bne write

straddle:
        lda upper+1
        eor #1
        bne half
        inc page_number
        bne half
        inc page_number+1
        bne half                ; always
done:   rts

        .bss
left:   .res 1
.endproc
