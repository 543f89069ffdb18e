; The text screen, in 40 or 80 columns.

        .include "standin/monitor.inc"
        .export init_screen, set_text, set_graphics, bascalc, vtabz, home, clear_to_end
        .export clear_line, carriage_return, line_feed, scroll, print_on_screen

.proc init_screen
        bit LORES
        bit PAGE1
.endproc                                ; falls through

.proc set_text
        bit TXTSET
        lda #0
.endproc                                ; falls through

; Give the window the full width and the rows from A down, with the cursor on the last.
.proc set_window
        sta WNDTOP
        lda #0
        sta WNDLFT
        lda #40
        bit MODE
        bpl :+
        asl
:       sta WNDWDTH
        lda #24
        sta WNDBTM
        lda #23
        sta CV
        bne vtabz
.endproc

.proc set_graphics
        bit TXTCLR
        bit MIXSET
        jsr $F836                       ; CLRTOP
        lda #20
        bne set_window
.endproc

; In:       A = row
; Out:      BASL = its address
; Clobbers: A
.proc bascalc
        stx BASL
        and #31                         ; a wild row stays near the screen
        tax
        lda row_high,x
        sta BASL+1
        lda row_low,x
        ldx BASL
        sta BASL
        rts
.endproc

; The same, plus the window's left edge.
.proc vtabz
        jsr bascalc
        lda WNDLFT
        bit MODE
        bpl :+
        lsr
:       clc
        adc BASL
        sta BASL
        rts
.endproc

.proc home
        lda WNDTOP
        sta CV
        jsr to_left_edge
.endproc                                ; falls through

; Clear from the cursor to the end of the window.
; Clobbers: A, Y
.proc clear_to_end
        ldy CH
        lda CV
next:   pha
        jsr vtabz
        jsr clear_line
        ldy #0
        pla
        clc
        adc #1
        cmp WNDBTM
        bcc next
        lda CV
        jmp vtabz
.endproc

; Clear the row at BASL from column Y on.
.proc clear_line
        lda #BLANK
next:   jsr store
        iny
        cpy WNDWDTH
        bcc next
        rts
.endproc

; Store A in column Y of the row at BASL. Even columns of 80 are in auxiliary memory.
; Clobbers: nothing
.proc store
        bit MODE
        bmi wide
        sta (BASL),y
        rts
wide:   sty BAS2L
        pha
        tya
        lsr
        tay
        pla
        bcs :+
        bit PAGE2
:       sta (BASL),y
        bit PAGE1
        ldy BAS2L
        rts
.endproc

.proc to_left_edge
        lda #0
        sta CH
        sta OURCH
        rts
.endproc

.proc carriage_return
        jsr to_left_edge
.endproc                                ; falls through

.proc line_feed
        inc CV
        lda CV
        cmp WNDBTM
        bcc vtabz
        dec CV
.endproc                                ; falls through

; Clobbers: A, Y
.proc scroll
        lda WNDTOP
        pha
        jsr vtabz
next:   lda BASL
        sta BAS2L
        lda BASL+1
        sta BAS2L+1
        pla
        clc
        adc #1
        cmp WNDBTM
        bcs last
        pha
        jsr vtabz
        lda WNDWDTH
        bit MODE
        bpl :+
        lsr
        bit PAGE2
        jsr copy_row
        bit PAGE1
        lda WNDWDTH
        lsr
:       jsr copy_row
        jmp next
last:   ldy #0
        jsr clear_line
        lda CV
        jmp vtabz
.endproc

; Copy A bytes from BASL to BAS2L.
.proc copy_row
        tay
        dey
next:   lda (BASL),y
        sta (BAS2L),y
        dey
        bpl next
        rts
.endproc

; COUT1.
; In:       A = character
; Clobbers: nothing
.proc print_on_screen
        sty YSAV1
        pha
        cmp #BLANK
        bcs visible
        tay
        bpl visible
        jsr control
        jmp done
visible:
        and INVFLG
        ldy CH
        jsr store
        inc CH
        iny
        cpy WNDWDTH
        bcc done
        jsr carriage_return
done:   pla
        ldy YSAV1
        rts
.endproc

.proc control
        cmp #RETURN
        bne :+
        jmp carriage_return
:       cmp #$8A
        bne :+
        jmp line_feed
:       cmp #$88                        ; backspace
        bne done
        dec CH
        bpl done
        ldy WNDWDTH
        dey
        sty CH
        lda WNDTOP
        cmp CV
        bcs done
        dec CV
        lda CV
        jmp vtabz
done:   rts
.endproc

row_low:
        .repeat 32, row
        .byte <((row .mod 8) * $80 + (row / 8) * 40)
        .endrepeat
row_high:
        .repeat 32, row
        .byte >($0400 + (row .mod 8) * $80)
        .endrepeat
