; Telling the user about a failed load.

        .include "core/loader.inc"
        .include "core/mli.inc"
        .include "core/monitor.inc"

SAY_CANNOT      = $18
SAY_ERROR       = $19
SAY_INSERT      = $1A
SAY_PRESS       = $1B
SAY_COLON       = $1C

        .rodata

; Each text follows its key, and ends at the next byte with a clear high bit.
texts:  .byte SAY_CANNOT, RETURN_KEY
        screen_text "CANNOT LOAD "
        .byte SAY_COLON
        screen_text ": "
        .byte SAY_INSERT, RETURN_KEY, BELL_KEY
        screen_text "INSERT "
        .byte SAY_PRESS
        screen_text ", PRESS A KEY"
        .byte MLI_NO_FILE
        screen_text "MISSING"
        .byte MLI_END_OF_FILE
        screen_text "SHORT"
        .byte OVL_FAULT_STALE
        screen_text "STALE"
        .byte OVL_FAULT_DAMAGED
        screen_text "DAMAGED"
        .byte SAY_ERROR
        screen_text "ERROR $"
        .byte 0
TEXTS_SIZE = * - texts

        .code

; Escape refuses to insert the disk. The request leaves the display as it is, for a ][+ could
; not put it back.
.proc ovl_explain
        tay
        lda CARD_PROBE
        pha
        bit CARD_OFF
        cpy #MLI_NO_VOLUME
        bne report
        lda #SAY_INSERT
        ldy #'/'
        jsr say_with_path
        jsr wait
        cmp #ESCAPE_KEY
        beq give_up
        pla
        cmp CARD_PROBE
        beq :+
        bit CARD_BANK_2
        cmp CARD_PROBE
        beq :+
        bit CARD_BANK_1
:       clc
        rts

report: bit SHOW_TEXT
        bit SHOW_PAGE_1
        tya
        pha
        lda #SAY_CANNOT
        ldy #0
        jsr say_with_path
        lda #SAY_COLON
        jsr say
        pla
        jsr say
        jsr wait
give_up:
        pla
        sec
        rts
.endproc

; Out: A = the key
.proc wait
        lda #SAY_PRESS
        jsr say
        jsr RDKEY
        pha
        jsr CROUT
        pla
        rts
.endproc

; Patches itself.
; In: A = a text's key, Y = the character at which the path stops
.proc say_with_path
        sty stop+1
        jsr say
        ldx #1
        lda #'/'
next:   ora #$80
        jsr COUT
        cpx ovl_home
        bcs done
        inx
        lda ovl_home,x
stop:   cmp #0
        bne next
done:   rts
.endproc

; In: A = a text's key, or else a code to show in hex
.proc say
        ldx #TEXTS_SIZE - 1
find:   cmp texts-1,x
        beq print
        dex
        bne find
        pha
        lda #SAY_ERROR
        jsr say
        pla
        jmp PRBYTE
:       jsr COUT
        inx
print:  lda texts,x
        bmi :-
        rts
.endproc
