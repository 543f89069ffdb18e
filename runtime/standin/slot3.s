; The IIe's 80-column firmware and AUXMOVE.

        .include "standin/monitor.inc"
        .include "standin/standin_format.inc"
        .import move
        .import print_on_screen, wait_key, home, clear_to_end, clear_line, set_keyboard, set_video

        .segment "SLOT3"
origin = $C300
first:
        jmp start
        pad_to $C305                    ; these two opcodes and the next two bytes identify the card
input:  sec
        .byte $B0                       ; bcs, over 24 bytes
output: clc
        jmp print
        .byte $01, $88
        entry $C311, aux_move
        pad_to $C320
        jmp wait_key

; Programs call these with the language card in, too.
.proc print
        sta STANDIN_BANK_ROM
        jsr print_80
        sta STANDIN_BANK_BACK
        rts
.endproc

.proc start
        sta STANDIN_BANK_ROM
        jsr start_80
        sta STANDIN_BANK_BACK
        jmp print
.endproc

; Copy from A1 through A2 to A4.
; In:       C set for main to auxiliary memory, clear for the other way
; Clobbers: A1, A4
.proc aux_move
        pha
        tya
        pha
        lda RDRAMRD
        pha
        lda RDRAMWRT
        pha
        sta RAMRD_OFF
        sta RAMWRT_ON
        bcs :+
        sta RAMRD_ON
        sta RAMWRT_OFF
:       ldy #0
        sta STANDIN_BANK_ROM
        jsr move
        sta STANDIN_BANK_BACK
        sta RAMWRT_OFF
        pla
        bpl :+
        sta RAMWRT_ON
:       sta RAMRD_OFF
        pla
        bpl :+
        sta RAMRD_ON
:       pla
        tay
        pla
        rts
.endproc

        .code

.proc start_80
        pha
        tya
        pha
        lda #<input
        sta KSWL
        lda #<output
        sta CSWL
        lda #>first
        sta KSWL+1
        sta CSWL+1
        sta ALTCHAR_ON
        jsr show_80
        jsr home
        lda #0
        sta OLDCH
        pla
        tay
        pla
        rts
.endproc

; Between calls the column is in OURCH; a program that changes CH overrides it.
; In:       A = character
; Clobbers: nothing
.proc print_80
        pha
        sty YSAV1
        ldy CH
        cpy OLDCH
        bne :+
        ldy OURCH
        sty CH
:       ora #$80
        cmp #BLANK
        ldy YSAV1
        bcc :+
        jsr print_on_screen
        jmp done
:       jsr control_80
done:   lda CH
        sta OURCH
        bit MODE
        bpl :+
        lda #0
        sta CH
:       sta OLDCH
        ldy YSAV1
        pla
        rts
.endproc

.proc control_80
        cmp #$8B                        ; Ctrl-K
        bne :+
        jmp clear_to_end
:       cmp #$8C                        ; Ctrl-L
        bne :+
        jmp home
:       cmp #$8E                        ; Ctrl-N
        bne :+
        jmp $FE84                       ; SETNORM
:       cmp #$8F                        ; Ctrl-O
        bne :+
        jmp $FE80                       ; SETINV
:       cmp #$91                        ; Ctrl-Q
        beq show_40
        cmp #$92                        ; Ctrl-R
        beq show_80
        cmp #$95                        ; Ctrl-U
        beq stop_80
        cmp #$9D                        ; Ctrl-]
        bne :+
        ldy CH
        jmp clear_line
:       jmp print_on_screen
.endproc

.proc stop_80
        sta ALTCHAR_OFF
        jsr set_keyboard
        jsr set_video
        jsr show_40
        jmp home
.endproc

.proc show_40
        sta STORE80_OFF
        sta VIDEO80_OFF
        lda #0
        ldy #40
        bne set_width
.endproc

.proc show_80
        sta STORE80_ON
        sta VIDEO80_ON
        lda #MODE_80
        ldy #80
.endproc                                ; falls through

; A change of width clears the screen, where Apple's firmware would convert it.
.proc set_width
        sty WNDWDTH
        cmp MODE
        sta MODE
        beq :+
        jmp home
:       rts
.endproc
