; ovl_preload, and finding a function's unit.

        .include "core/loader.inc"
        .export ovl_overlaid_preload, ovl_function_unit

; void __fastcall__ ovl_preload(ovl_function function);
.proc ovl_overlaid_preload
        jsr ovl_function_unit
        jmp ovl_require
.endproc

; The address of an overlaid function is one of its unit's slots.
; In: A/X = function    Out: X = unit
.proc ovl_function_unit
        sta ovl_slot
        stx ovl_slot+1
        cmp ovl_slots_lo + ovl_unit_count + 1
        txa
        ldx #0
        sbc ovl_slots_hi + ovl_unit_count + 1
        bcs :+
        jsr ovl_find_unit
:       rts
.endproc
