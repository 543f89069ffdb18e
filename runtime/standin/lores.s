; Low-resolution graphics. A text row holds two rows of blocks, the upper in the low nibble.

        .include "standin/monitor.inc"
        .export plot, hline, vline, clear_lores, gbascalc, set_color, scrn

; In:       A = text row
; Out:      GBASL = its address
.proc gbascalc
        pha
        and #7
        lsr
        ora #>$0400
        sta GBASL+1
        lda #0
        ror
        sta GBASL
        pla
        and #$18                        ; 8 for each third of the screen, which is 40 bytes on
        sta MASK
        asl
        asl
        adc MASK
        ora GBASL
        sta GBASL
        rts
.endproc

; In:       A = row of blocks
; Out:      GBASL, and MASK = the nibble
.proc locate
        lsr
        php
        jsr gbascalc
        plp
        lda #$0F
        bcc :+
        lda #$F0
:       sta MASK
        rts
.endproc

; In:       A = row, Y = column
; Clobbers: A
.proc plot
        jsr locate
.endproc                                ; falls through

.proc paint
        lda COLOR
        eor (GBASL),y
        and MASK
        eor (GBASL),y
        sta (GBASL),y
        rts
.endproc

; Row A, from column Y to H2.
.proc hline
        jsr locate
        dey
next:   iny
        jsr paint
        cpy H2
        bcc next
        rts
.endproc

; Column Y, from row A to V2.
.proc vline
next:   pha
        jsr plot
        pla
        cmp V2
        bcs done
        adc #1
        bcc next
done:   rts
.endproc

; Make rows 0 to Y black.
.proc clear_lores
        sty V2
        lda #0
        sta COLOR
        ldy #39
next:   lda #0
        jsr vline
        dey
        bpl next
        rts
.endproc

.proc set_color
        and #$0F
        sta COLOR
        .repeat 4
        asl
        .endrepeat
        ora COLOR
        sta COLOR
        rts
.endproc

; In:       A = row, Y = column
; Out:      A = colour
.proc scrn
        jsr locate
        and (GBASL),y
        cmp #$10
        bcc done
        .repeat 4
        lsr
        .endrepeat
done:   rts
.endproc
