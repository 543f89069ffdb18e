; Dropping an owner's entries from the auxiliary store; overlays alone never need it.

        .include "core/store_engine.inc"

.proc ovl_aux_forget
        lda ovl_aux_key
        pha
        lda #BANK_SLOTS - 1
        sta ovl_aux_key
each_bank:
        ldx #ENTRY_FORGET
        jsr store_run
        dec ovl_aux_key
        bpl each_bank
        pla
        sta ovl_aux_key
        rts
.endproc
