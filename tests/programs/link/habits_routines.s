; Assembly that would break if it were cut up or moved, for habits.c.

        .export _next_serial, _inline_sum
        .importzp ptr1

; Counts in its own operand.
_next_serial:
        inc     serial+1
serial: lda     #0
        ldx     #0
        rts

_inline_sum:
        jsr     add_next_bytes
        .byte   $20, $02
        ldx     #0
        rts

; Out: A = the sum of the two bytes after the caller's jsr
add_next_bytes:
        pla
        sta     ptr1
        pla
        sta     ptr1+1
        lda     ptr1
        clc
        adc     #2
        tax
        lda     ptr1+1
        adc     #0
        pha
        txa
        pha
        ldy     #1
        lda     (ptr1),y
        iny
        adc     (ptr1),y
        rts
