; The loader's unpacking stage. A packed unit is read to the top of the unit's own space and
; unpacked from the bottom. The sequences end where writing catches up with reading, so no
; other memory is touched.

        .include "core/lz4_format.inc"

        .export ovl_lz4_fetch
        .import ovl_address, ovl_length, ovl_unit, ovl_lz4_next, ovl_saved_lo, ovl_saved_hi

; Y is the low byte of the place being written, and indexes all three pointers. So `output`
; is a page, and the other two are that page plus their distance from the place.
input   = $3A
output  = $3C
match   = $3E

; In:  X = unit, ovl_address, ovl_length; both are changed
; Out: C set and A = error on failure
.proc ovl_lz4_fetch
        lda ovl_length
        sec
        sbc ovl_saved_lo,x
        sta ovl_length
        lda ovl_length+1
        sbc ovl_saved_hi,x
        sta ovl_length+1
        lda ovl_address
        pha
        clc
        adc ovl_saved_lo,x
        sta ovl_address
        lda ovl_address+1
        pha
        adc ovl_saved_hi,x
        sta ovl_address+1
        jsr ovl_lz4_next
        bcc unpack
        tax
        pla
        pla
        txa
        rts
.endproc

.macro read_byte
        .local done
        lda (input),y
        inc input
        bne done
        inc input+1
done:
.endmacro

.proc next_byte
        read_byte
        rts
.endproc

.proc next_page
        inc input+1
        inc output+1
        inc match+1
        rts
.endproc

; Patches itself.
; In:  the unit's address on the stack, C clear
; Out: C clear
.proc unpack
        ldx ovl_unit
        pla
        sta output+1
        adc ovl_saved_hi,x
        sta input+1
        pla
        tay
        lda #0
        sta output
        lda ovl_saved_lo,x
        sta input
        bcc caught_up

literal_page:
        jsr next_page
        bcc next_literal
match_page:
        jsr next_page
        bcc next_match

sequence:
        read_byte
        sta token+1
        and #LZ4_LITERALS
        beq token
        cmp #LZ4_LITERALS
        bcc :+
        jsr next_byte
        clc
:       tax
literal:
        lda (input),y
        sta (output),y
        iny
        beq literal_page
next_literal:
        dex
        bne literal

token:  lda #0
        .repeat ::LZ4_MATCH_SHIFT
        lsr a
        .endrepeat
        beq sequence
        tax
        read_byte
        sta match
        lda #$FF
        bcc :+                  ; C is LZ4_FAR
        jsr next_byte
        clc
:       adc output+1
        sta match+1
        txa
        cmp #LZ4_LONG_MATCH
        bcc :+
        jsr next_byte
        clc
:       adc #LZ4_MATCH_BIAS
        tax
        eor #$FF                ; writing gains on reading by the match's length
        sec
        adc input
        sta input
        bcs :+
        dec input+1
:       clc
copy:   lda (match),y
        sta (output),y
        iny
        beq match_page
next_match:
        dex
        bne copy

caught_up:
        lda input
        bne sequence
        lda input+1
        eor output+1
        bne sequence
        rts
.endproc
