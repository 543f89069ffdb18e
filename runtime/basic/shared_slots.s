; For a program with more names than slots: the rarer ones take turns in slot 0.
.include "basic/runtime.inc"

.code
handler OP_NAME
        operand
        sta basic_variable_first + SLOT_SHARED
        operand
        sta basic_variable_second + SLOT_SHARED
        lda #0
        sta basic_variable_address_hi + SLOT_SHARED
        lda #IS_REAL
        sta basic_variable_hi + SLOT_SHARED
        jmp basic_next

handler OP_ARRAY_NAME
        operand
        sta basic_array_first + SLOT_SHARED
        operand
        sta basic_array_second + SLOT_SHARED
        lda #0
        sta basic_array_extent_1 + SLOT_SHARED
        sta basic_array_extent_2 + SLOT_SHARED
        jmp basic_next
