; ovl_preload.

        .include "core/loader.inc"
        .export ovl_overlaid_preload

; void __fastcall__ ovl_preload(const void *function);
; The address of an overlaid function is one of its unit's slots.
; Out: X = its unit
.proc ovl_overlaid_preload
        sta ovl_slot
        stx ovl_slot+1
        cmp ovl_slots_lo + ovl_unit_count + 1
        txa
        ldx #0
        sbc ovl_slots_hi + ovl_unit_count + 1
        bcs done
        jsr ovl_require_slot
        ldx ovl_unit
done:   rts
.endproc
