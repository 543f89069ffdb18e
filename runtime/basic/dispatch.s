; The fetch loop, jumps and line numbers.
.include "basic/runtime.inc"

.data
basic_unit:     .byte 0         ; the unit that PC points into

.code
.assert .lobyte(basic_handlers) = 0, lderror, "the handlers must start a page"

basic_next_saved:
        ldy SAVED_Y
basic_next:
        iny
basic_fetch:                    ; the debugger watches it
fetch:  lda (PC),y
        sta jump+1              ; patches the jump
jump:   jmp (basic_handlers)

handler OP_ESCAPE
        operand
        sta rare+1
rare:   jmp (basic_handlers + 2 * OP_RARE)

handler OP_LINE
        operand
        sta CURLIN
        operand
        sta CURLIN+1
        jmp basic_next

handler OP_LINE_LOW
        operand
        sta CURLIN
        jmp basic_next

handler OP_REBASE
        sec
        advance_pc
        ldy #0
        beq fetch

.repeat 6, condition
handler OP_JUMP_IF + condition + 1
.endrepeat
        and ORDER
        bne basic_goto
        iny
        iny
        jmp basic_next

handler OP_GOTO
basic_goto:
        operand
        tax
        operand
        sta PC+1
        stx PC
; Go on at PC. Every loop passes here, so this is where Ctrl-C is noticed.
basic_arrive:
        ldy #0
        lda KEYBOARD
        cmp #CONTROL_C
        bne fetch
        jmp basic_break

handler OP_JUMP_FAR_IF
        operand
        and ORDER
        bne basic_goto_far
        iny
        iny
        iny
        jmp basic_next

handler OP_GOTO_FAR
basic_goto_far:
        operand
        sta SLOT
        operand
        tax
        operand
        sta PC+1
        stx PC
        lda SLOT
; Go on at PC in unit A.
basic_enter:
        cmp basic_unit
        beq basic_arrive
        sta basic_unit
        tax
        beq basic_arrive
        jsr basic_load_unit
        jmp basic_arrive

handler OP_ERROR
        operand
        tax
        jmp ERROR

; Stands in for an optional module. Out: C clear
basic_nothing:
        clc
        rts
