; A BRK handler that says which unit the address was in, as `ovl65 where` takes it.

        .include "core/loader.inc"
        .include "core/monitor.inc"
        .export ovl_break_start, ovl_break_stop
        .import ovl_break_start_next, ovl_break_stop_next, ovl_break_unit

BREAK_VECTOR    = $03F0
PLACE           = $3A           ; where the monitor puts the address, two bytes after the BRK

        .data
vector: .addr handler

        .segment "ONCE"
ovl_break_start:
        jsr exchange
        jmp ovl_break_start_next

        .code

; Harmless a second time.
ovl_break_stop:
        lda vector+1
        cmp #>handler
        beq :+
        jsr exchange
:       jmp ovl_break_stop_next

.proc exchange
        ldx #1
:       lda BREAK_VECTOR,x
        ldy vector,x
        sta vector,x
        tya
        sta BREAK_VECTOR,x
        dex
        bpl :-
        rts
.endproc

.proc handler
        cld
        bit SHOW_TEXT
        ldx #0
:       lda text,x
        jsr COUT
        inx
        cpx #TEXT_SIZE
        bne :-
        lda PLACE
        sbc #2                  ; C is set
        sta PLACE
        bcs :+
        dec PLACE+1
:       ldx #0
        jsr ovl_break_unit
        txa
        jsr PRBYTE
        lda #':' | $80
        jsr COUT
        lda PLACE+1
        ldx PLACE
        jsr PRNTAX
        jsr RDKEY
        jmp ovl_fatal
.endproc

text:   .byte RETURN_KEY
        screen_text "BRK AT "
TEXT_SIZE = * - text
