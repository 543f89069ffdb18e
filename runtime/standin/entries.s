; The addresses that Apple documents, each leading to our own routine.

        .include "standin/monitor.inc"
        .include "standin/standin_format.inc"
        .import plot, hline, vline, clear_lores, gbascalc, set_color, scrn
        .import init_screen, set_text, set_graphics, bascalc, vtabz, home, clear_to_end
        .import clear_line, carriage_return, line_feed, scroll, print_on_screen
        .import print_ax, print_blanks, print_byte, print_digit, wait_key, get_line, delay
        .import move, interrupt, save_registers, restore_registers, set_keyboard, set_video

        .segment "ENTRIES"
origin = $F399
first:
        entry $F399, set_text           ; Applesoft's TEXT
        entry $F800, plot
        entry $F819, hline
        entry $F828, vline
        pad_to $F832                    ; CLRSCR
        ldy #47
        bne :+
        ldy #39                         ; CLRTOP
:       entry $F838, clear_lores
        entry $F847, gbascalc
        entry $F864, set_color
        entry $F871, scrn
        entry $F941, print_ax
        pad_to $F948                    ; PRBLNK
        ldx #3
        entry $F94A, print_blanks
        entry $FAA6, STANDIN_QUIT       ; a reboot ends the run
        pad_to $FB1E                    ; PREAD; its first byte tells a ][+ from an Apple III
        lda $C070
        ldy #128
        rts
        entry $FB2F, init_screen
        entry $FB39, set_text
        entry $FB40, set_graphics
        pad_to $FB5B                    ; TABV
        sta CV
        jmp vtabz
        pad_to STANDIN_ID_MACHINE       ; the host sets these two
        .byte 0
        pad_to STANDIN_ID_REVISION
        .byte 0
        entry $FBC1, bascalc
        pad_to $FBDD                    ; BELL1
        rts
        pad_to $FC22                    ; VTAB
        lda CV
        entry $FC24, vtabz
        entry $FC42, clear_to_end
        entry $FC58, home
        entry $FC62, carriage_return
        entry $FC66, line_feed
        entry $FC70, scroll
        pad_to $FC9C                    ; CLREOL
        ldy CH
        entry $FC9E, clear_line
        entry $FCA8, delay
        pad_to $FD0C                    ; RDKEY
        jmp (KSWL)
        entry KEYIN, wait_key
        pad_to $FD35                    ; RDCHAR
        jmp (KSWL)
        pad_to $FD67                    ; GETLNZ
        jsr crout
        lda PROMPT                      ; GETLN
        jsr COUT
        entry $FD6F, get_line
        pad_to $FD8B                    ; CROUT1
        jsr $FC9C
crout:  lda #RETURN
        jmp COUT
        entry $FDDA, print_byte
        entry $FDE3, print_digit
        pad_to COUT
        jmp (CSWL)
        entry COUT1, print_on_screen
        pad_to $FE1F                    ; only a IIgs clears the carry here
        rts
        entry $FE2C, move
        pad_to $FE80                    ; SETINV
        ldy #$3F
        bne :+
        ldy #$FF                        ; SETNORM
:       sty INVFLG
        rts
        entry $FE89, set_keyboard
        entry $FE93, set_video
        pad_to $FF3A                    ; BELL
        lda #$87
        jmp COUT
        entry $FF3F, restore_registers
        entry $FF4A, save_registers
        pad_to $FF58                    ; a known RTS
        rts
        pad_to $FFFA
        .addr $03FB, STANDIN_START, interrupt
