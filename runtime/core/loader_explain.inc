; Telling the user about a failed load. Included with ALL_FAULTS = 1, it has words for the faults
; of the optional stages too.

        .include "core/loader.inc"
        .include "core/mli.inc"
        .include "core/monitor.inc"

OTHER_FAULT = $1F

        .rodata

; Each text follows its fault, and ends at the next byte with a clear high bit.
texts:  .byte MLI_NO_VOLUME, BELL_KEY
        screen_text ": INSERT "
        .byte MLI_NO_FILE
        screen_text " MISSING"
        .byte MLI_END_OF_FILE
        screen_text " SHORT"
        .byte OVL_FAULT_STALE
        screen_text " STALE"
.if ALL_FAULTS
        .byte OVL_FAULT_DAMAGED
        screen_text " DAMAGED"
        .byte OVL_FAULT_PINNED
        screen_text "PINNED UNIT IN THE WAY"
.endif
        .byte OTHER_FAULT
        screen_text " ERROR $"
        .byte 0
TEXTS_SIZE = * - texts

        .code

; Escape refuses to insert the disk. Asking for it leaves the display as it is, which a ][+ could
; not put back. Patches itself.
.proc explain
        ldx CARD_PROBE
        stx old_bank+1
        bit CARD_OFF
        tay
        jsr CROUT
.if ::ALL_FAULTS
        cpy #OVL_FAULT_PINNED   ; no file was chosen
        beq reason
.endif
        lda #0
        jsr say_path
reason: tya
        jsr say
        cpy #MLI_NO_VOLUME
        bne report
        lda #'/'
        jsr say_path
        jsr RDKEY
        cmp #ESCAPE_KEY
        beq done
        jsr CROUT
        ldx #0
old_bank:
        lda #0
        eor CARD_PROBE
        clc
        beq done
        lda CARD_BANK_2,x
        ldx #CARD_BANK_1 - CARD_BANK_2
        bne old_bank

report: bit SHOW_TEXT
        bit SHOW_PAGE_1
        jsr RDKEY
        sec
done:   rts
.endproc

; Patches itself.
; In: A = the character to stop at    Keeps Y
.proc say_path
        sta stop+1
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

; In: A = fault    Keeps Y
.proc say
        ldx #TEXTS_SIZE - 1
find:   cmp texts-1,x
        beq print
        dex
        bne find
        pha
        lda #OTHER_FAULT
        jsr say
        pla
        jmp PRBYTE
:       jsr COUT
        inx
print:  lda texts,x
        bmi :-
        rts
.endproc
