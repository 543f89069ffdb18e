; Keys, lines and numbers.

        .include "standin/monitor.inc"
        .export wait_key, get_line, print_ax, print_byte, print_digit, print_blanks
        .export set_keyboard, set_video

; Out:      A = key, with bit 7 set; the random seed has counted the wait
.proc wait_key
poll:   increment RNDL
        lda KBD
        bpl poll
        bit KBDSTRB
        rts
.endproc

; Read a line into IN, with backspace and Ctrl-X.
; Out:      X = its length, without the Return that ends it
.proc get_line
        ldx #0
next:   jsr $FD0C                       ; RDKEY
        sta IN,x
        cmp #RETURN
        bne :+
        jmp $FD8B                       ; CROUT1
:       cmp #$98
        beq cancel
        cmp #$88
        beq erase
        jsr COUT
        inx
        bne next
cancel: lda #'\' | $80
        jsr COUT
again:  jmp $FD67                       ; GETLNZ
erase:  cpx #0
        beq again
        dex
        jsr COUT
        jmp next
.endproc

.proc print_ax
        jsr print_byte
        txa
.endproc                                ; falls through

.proc print_byte
        pha
        .repeat 4
        lsr
        .endrepeat
        jsr print_digit
        pla
.endproc                                ; falls through

.proc print_digit
        and #$0F
        cmp #10
        bcc :+
        adc #'A' - '0' - 10 - 1
:       adc #'0' | $80
        jmp COUT
.endproc

; In:       X = how many; 0 is 256
.proc print_blanks
        lda #BLANK
next:   jsr COUT
        dex
        bne next
        rts
.endproc

.proc set_keyboard
        lda #<KEYIN
        sta KSWL
        lda #>KEYIN
        sta KSWL+1
        rts
.endproc

.proc set_video
        lda #<COUT1
        sta CSWL
        lda #>COUT1
        sta CSWL+1
        rts
.endproc
