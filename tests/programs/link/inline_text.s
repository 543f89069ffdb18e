; Overlays whose calls have their arguments after them. The routines that take those share a
; section with code that calls overlays.

        .include "ovl65.inc"

text    = $06
MLI     = $BF00
COUT    = $FDED

        .code

main:   jsr     one
        jsr     two
        jsr     MLI
        .byte   $65
        .addr   quit
quit:   .byte   4, 0, 0, 0, 0, 0, 0

; In: the text after the call
print:  pla
        sta     text
        pla
        sta     text+1
@next:  jsr     advance
        beq     @done
        jsr     put
        jmp     @next
@done:  jsr     advance
        jmp     (text)

; In: the character after the call
letter: tsx
        lda     $0101,x
        sta     text
        lda     $0102,x
        sta     text+1
        inc     $0101,x
        bne     :+
        inc     $0102,x
:       jsr     advance
.ifdef EVICT
        jsr     two
.endif
put:    ora     #$80
        jmp     COUT

advance:
        inc     text
        bne     :+
        inc     text+1
:       ldy     #0
        lda     (text),y
        rts

detour: jmp     two

        OVERLAY_BEGIN
.proc one
        jsr     print
        .asciiz "ONE "
        jsr     detour
        jsr     letter
        .byte   '!'
        lda     #<table
        ldx     #>table
        sta     text
        stx     text+1
        jsr     advance
        jmp     put
table:  .byte   $60, 'T'                ; It begins like an RTS.
.endproc

.proc two
        jsr     print
        .asciiz "TWO "
        rts
.endproc
        OVERLAY_END
