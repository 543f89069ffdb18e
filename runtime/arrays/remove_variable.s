; What must change before a simple variable goes and those after it move down. DEF FN keeps the
; address of its parameter, and FOR that of its counter.

        .include "arrays/virtual.inc"

FUNCTION_PARAMETER = 4          ; offset in a function's entry
TOKEN_FOR          = $81        ; the first byte of a stack frame
TOKEN_GOSUB        = $B0
FOR_FRAME_SIZE     = 18
GOSUB_FRAME_SIZE   = 5
STACK_TOP          = $F8

distance        = DEST          ; by which a later variable's address falls

        .code

; A variable that a function or a loop still needs is set to zero instead.
; In:       VARPNT = the variable's value
; Out:      C set if it stays; else ARYTAB is lowered and DEST = the size of its entry
.proc virtual_remove_variable
        lda #0
        sta distance+1
        jsr adjust_all          ; a dry run
        lda #VARIABLE_SIZE
        jsr adjust_all
        lda ARYTAB
        sbc #VARIABLE_SIZE
        sta ARYTAB
        bcs :+
        dec ARYTAB+1
:       clc
        rts
.endproc

; In:       A = the distance
; Out:      C set
.proc adjust_all
        sta distance
        lda VARTAB
        ldx VARTAB+1
variable:
        sta INDEX
        stx INDEX+1
        cmp ARYTAB
        txa
        sbc ARYTAB+1
        bcs loops
        ldy #0
        lda (INDEX),y
        bpl :+
        iny
        lda (INDEX),y
        bmi :+
        ldy #FUNCTION_PARAMETER
        jsr adjust
:       lda INDEX
        clc
        adc #VARIABLE_SIZE
        bcc variable
        inx
        bcs variable            ; always

        ; A compiled program's statement lies outside the text, and its frames hold no addresses.
loops:  lda TXTPTR
        cmp PRGEND
        lda TXTPTR+1
        sbc PRGEND+1
        bcs done

        ; A trapped error leaves other bytes among the frames, so those are stepped over.
        lda #>STACK
        sta INDEX+1
        tsx
        txa
        adc #5                  ; past two return addresses
frame:  sta INDEX
        ldy #0
        lda (INDEX),y
        iny
        ldx #GOSUB_FRAME_SIZE
        cmp #TOKEN_GOSUB
        beq skip
        ldx #1
        cmp #TOKEN_FOR
        bne skip
        jsr adjust
        ldx #FOR_FRAME_SIZE
skip:   txa
        clc
        adc INDEX
        bcs done
        cmp #STACK_TOP + 1
        bcc frame
done:   rts
.endproc

; Leaves virtual_remove_variable at once if the address is the variable's own.
; In:       (INDEX),Y = a variable's address; X is kept
.proc adjust
        sec
        lda (INDEX),y
        sbc VARPNT
        sta RESULT
        iny
        lda (INDEX),y
        sbc VARPNT+1
        bcc done
        ora RESULT
        beq needed
        dey
        lda (INDEX),y
        sbc distance
        sta (INDEX),y
        iny
        lda (INDEX),y
        sbc #0
        sta (INDEX),y
done:   rts

needed: tay
        sta (VARPNT),y          ; such variables are real, and this is the exponent
        pla
        pla
        pla
        pla
        rts
.endproc
