; Loading a unit: evict what is in its place, fetch it, and open its slots.

        .include "core/loader.inc"

OPCODE_JSR      = $20
STAMP_SIZE      = 2

ZERO_PAGE       = $3A           ; what disk drivers and the stages destroy
ZERO_PAGE_SIZE  = 6
slots           = ZERO_PAGE
image           = ZERO_PAGE + 2

; A load on a nearly full stack lets it wrap round, and puts back the oldest frames afterwards.
BORROWED        = 32
DEEP            = $40
OLDEST_FRAMES   = $0200 - BORROWED

        .data

ovl_unit:
        .res 1
old_zero_page:
        .res ZERO_PAGE_SIZE
old_frames:
        .res BORROWED

        .code

ovl_require:
        ldy ovl_resident,x
        .assert UNIT_OUT = $FF, error, "INY no longer tests for it"
        iny
        beq load
        rts

; Patches itself.
ovl_loading:
.proc load
        stx ovl_unit
        ldx #ZERO_PAGE_SIZE - 1
:       lda ZERO_PAGE,x
        sta old_zero_page,x
        dex
        bpl :-
        tsx
        cpx #DEEP
        bcs again
        ldx #BORROWED - 1
:       lda OLDEST_FRAMES,x
        sta old_frames,x
        dex
        bpl :-

again:  ldx ovl_unit
        lda ovl_start_lo,x
        sta ovl_address
        lda ovl_start_hi,x
        sta ovl_address+1
        lda ovl_end_lo,x
        sec
        sbc ovl_address
        sta ovl_length
        lda ovl_end_hi,x
        sbc ovl_address+1
        sta ovl_length+1

        ldy #0
skip:   tya
        tax
        ldy ovl_resident,x
        lda ovl_address
        cmp ovl_end_lo,y
        lda ovl_address+1
        sbc ovl_end_hi,y
        bcs skip
        stx below+1

evict:  ldx ovl_unit
        lda ovl_start_lo,y
        cmp ovl_end_lo,x
        lda ovl_start_hi,y
        sbc ovl_end_hi,x
        bcs fetch
        ldx below+1
        lda ovl_resident,y
        sta ovl_resident,x
        lda #UNIT_OUT
        sta ovl_resident,y
        jsr point_at_slots
        beq closed
:       lda #>ovl_miss
        sta (slots),y
        dey
        lda #<ovl_miss
        sta (slots),y
        dey
        lda #OPCODE_JSR
        sta (slots),y
        dey
        bne :-
closed: ldy ovl_resident,x
        jmp evict

fetch:  jsr ovl_fetch
        bcc below
        jsr ovl_fault
        jmp again

below:  ldx #0
        ldy ovl_unit
        lda ovl_resident,x
        sta ovl_resident,y
        tya
        sta ovl_resident,x
        tax
        jsr point_at_slots
        beq opened
        eor #$FF                ; image = end - stamp - size - 1
        clc
        adc ovl_end_lo,x
        pha
        lda ovl_end_hi,x
        sbc #0
        sta image+1
        pla
        sbc #STAMP_SIZE         ; C is set
        sta image
        bcs copy
        dec image+1
copy:   lda (image),y
        sta (slots),y
        dey
        bne copy

opened: tsx
        cpx #DEEP
        bcs restore
        ldx #BORROWED - 1
:       lda old_frames,x
        sta OLDEST_FRAMES,x
        dex
        bpl :-
restore:
        ldx #ZERO_PAGE_SIZE - 1
:       lda old_zero_page,x
        sta ZERO_PAGE,x
        dex
        bpl :-
        rts
.endproc
ovl_loaded = load::below

; In:  Y = unit
; Out: `slots` = the byte before them; A = Y = their size, and Z set if there are none
.proc point_at_slots
        lda ovl_slots_hi,y
        sta slots+1
        lda ovl_slots_lo,y
        sta slots
        lda ovl_slots_lo+1,y
        sec
        sbc slots
        tay
        rts
.endproc
