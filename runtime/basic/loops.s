; FOR and NEXT, which pair at run time through frames on the 6502 stack, as in the interpreter.
.include "basic/runtime.inc"

; A frame, from the stack pointer. A whole step and limit use the first two of their five bytes.
KIND     = STACK+1
VARIABLE = STACK+2
UNIT     = STACK+3
BODY     = STACK+4
LINE     = STACK+6
STEP     = STACK+8
LIMIT    = STACK+13
STEP_SIGN = STACK+18            ; -1, 0 or 1, in a real frame

.bss
limit:          .res REAL_SIZE
limit_is_real:  .res 1          ; in bit 7

.code
handler OP_LIMIT
        jsr keep_limit
        jmp basic_next

.proc keep_limit
        lda ACC+1
        cmp #IS_REAL
        beq real
        sta limit+1
        lda ACC
        sta limit
        lsr limit_is_real
        rts
real:   sta limit_is_real
        lda FACSIGN             ; the ROM packs the sign first and rounds afterwards
        ora #$7F
        and FAC+1
        sta FAC+1
        jsr ROUND_FAC
        ldx #REAL_SIZE - 1
:       lda FAC,x
        sta limit,x
        dex
        bpl :-
        rts
.endproc

handler OP_FOR
        jsr keep_limit
        lda #1
        sta ACC
        lsr
        sta ACC+1
handler OP_FOR_STEP
        operand
        sta SLOT
        sec
        advance_pc
        tsx
        jsr find_frame
        bne :+
        txa                     ; a loop on this variable ends the old one and all within it
        adc #FOR_FRAME_SIZE - 1
        tax
        txs
:       lda #FOR_FRAME_SIZE / 2
        jsr CHKMEM
        ldx #REAL_SIZE          ; the first byte is for STEP_SIGN
:       lda limit,x
        pha
        dex
        bpl :-
        pha
        pha
        pha
        lda ACC+1
        pha
        lda ACC
        pha
        lda CURLIN+1
        pha
        lda CURLIN
        pha
        lda PC+1
        pha
        lda PC
        pha
        lda basic_unit
        pha
        lda SLOT
        pha
        lda #FRAME_WHOLE_FOR
        pha
        tsx
        stx REMSTK
        bit limit_is_real
        bmi @real_limit
        lda ACC+1
        cmp #IS_REAL
        beq @real_step
        ora ACC
        bne @done
@real_step:
        jsr make_real
@done:  jmp basic_arrive
@real_limit:
        jsr set_real_step
        jmp basic_arrive

; Make the frame at REMSTK a real one. In: the accumulator = its step; its limit is whole
make_real:
        jsr set_real_step
        lda LIMIT,x
        sta ACC
        lda LIMIT+1,x
        sta ACC+1
        lda #<LIMIT
        jmp store_in_frame

; Out: X = REMSTK
set_real_step:
        jsr basic_need_real
        jsr SIGN
        ldx REMSTK
        sta STEP_SIGN,x
        lda #FRAME_REAL_FOR
        sta KIND,x
        lda #<STEP
store_in_frame:
        clc
        adc REMSTK
        sta POINTER
        lda #>STACK
        sta POINTER+1
        jsr basic_store_real
        ldx REMSTK
        rts

; Look for the loop on SLOT among the FOR frames from X up.
; Out:      Z and C set and X = its frame, if there is one
; Clobbers: A
.proc find_frame
        lda KIND,x
        cmp #FRAME_WHOLE_FOR
        beq :+
        cmp #FRAME_REAL_FOR
        bne done
:       lda VARIABLE,x
        cmp SLOT
        beq done
        txa
        clc
        adc #FOR_FRAME_SIZE
        tax
        bne find_frame
done:   rts
.endproc

search: sta SLOT
        jsr find_frame
        bne no_loop
        txs
        stx REMSTK
        jmp next_frame
no_loop:
        ldx #ERR_NEXT_WITHOUT_FOR
        jmp ERROR

handler OP_NEXT_VARIABLE
        operand
        tsx
        cmp VARIABLE,x
        bne search
handler OP_NEXT
next_frame:
        tsx
        sty SAVED_Y
        lda KIND,x
        cmp #FRAME_WHOLE_FOR
        bne not_whole
        ldy VARIABLE,x
        lda basic_variable_hi,y
        cmp #IS_REAL
        beq look_up
step:   clc
        lda basic_variable_lo,y
        adc STEP,x
        sta ACC
        lda basic_variable_hi,y
        adc STEP+1,x
        bvs turn_real
        cmp #IS_REAL
        beq turn_real
        sta ACC+1
        tya
        tax
        jsr basic_store_variable
        tsx
        lda STEP+1,x
        bmi downward
        lda LIMIT,x
        cmp ACC
        lda LIMIT+1,x
        sbc ACC+1
decide: bvc :+
        eor #$80
:       bmi finished
again:  lda LINE,x
        sta CURLIN
        lda LINE+1,x
        sta CURLIN+1
        lda BODY,x
        sta PC
        lda BODY+1,x
        sta PC+1
        lda UNIT,x
        jmp basic_enter
downward:
        lda ACC
        cmp LIMIT,x
        lda ACC+1
        sbc LIMIT+1,x
        jmp decide

finished:
        txa
        clc
        adc #FOR_FRAME_SIZE
        tax
        txs
        stx REMSTK
        jmp basic_next_saved

not_whole:
        cmp #FRAME_REAL_FOR
        beq next_real
        jmp no_loop

look_up:
        tya
        tax
        jsr basic_load_variable
        tsx
        ldy VARIABLE,x
        lda ACC+1
        cmp #IS_REAL
        bne step
turn_real:
        lda STEP,x
        sta ACC
        lda STEP+1,x
        sta ACC+1
        jsr make_real
next_real:
        txa
        clc
        adc #<STEP
        ldy #>STACK
        jsr LOAD_FAC
        tsx
        lda VARIABLE,x
        tax
        jsr basic_make_variable
        lda #IS_REAL
        sta basic_variable_hi,x
        lda POINTER
        ldy POINTER+1
        jsr FADD
        ldx POINTER
        ldy POINTER+1
        jsr STORE_FAC
        tsx
        txa
        clc
        adc #<LIMIT
        ldy #>STACK
        jsr FCOMP
        tsx
        cmp STEP_SIGN,x
        beq finished
        jmp again
