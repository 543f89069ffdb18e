; ovl_pin and ovl_unpin.

        .include "core/loader.inc"
        .export ovl_overlaid_pin, ovl_overlaid_unpin
        .import ovl_overlaid_preload

; unsigned char __fastcall__ ovl_pin(const void *function);
.proc ovl_overlaid_pin
        jsr ovl_overlaid_preload
        txa
        sec
        beq :+
        jsr ovl_pin_unit
:       lda #0
        tax
        rol a
        rts
.endproc

; void __fastcall__ ovl_unpin(const void *function);
.proc ovl_overlaid_unpin
        jsr ovl_overlaid_preload
        jmp ovl_unpin_unit
.endproc
