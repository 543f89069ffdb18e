; The store's calls as C functions that return 1 for success, and an interrupt handler.

        .include "core/store.inc"

        .export _request = ovl_aux_address, _release = ovl_aux_release, _forget = ovl_aux_forget
        .export _claim, _get, _put, _restart, _ticks, _upsets
        .import pushax, _exec
        .interruptor count_tick

MARK            = $C0C0
TICK_ANSWER     = $C0C2
STORE80_STATE   = $C018

_claim: jsr ovl_aux_claim
        jmp result
_put:   jsr ovl_aux_put
        jmp result
_get:   sta MARK
        jsr ovl_aux_get
        sta MARK
result: ldx #0
        txa
        rol a
        eor #1
        rts

; Starts again as after a crash, with nothing given back.
_restart:
        lda #<name
        ldx #>name
        jsr pushax
        lda #0
        tax
        jmp _exec
name:   .asciiz "CONSOLE.SYSTEM"

; Counts the ticks, and those that found 80STORE off.
count_tick:
        lda TICK_ANSWER
        asl a
        bcc done
        inc _ticks
        bne :+
        inc _ticks+1
:       bit STORE80_STATE
        bmi done
        ror _upsets
        sec
done:   rts

        .data
_ticks: .res 2
_upsets:
        .res 1
