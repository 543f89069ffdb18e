; ovl_pin and ovl_unpin.

        .include "core/loader.inc"
        .export ovl_overlaid_pin, ovl_overlaid_unpin
        .import ovl_function_unit

; unsigned char __fastcall__ ovl_pin(ovl_function function);
.proc ovl_overlaid_pin
        jsr ovl_function_unit
        txa
        pha
        jsr ovl_require
        pla
        tax
        sec
        beq :+
        jsr ovl_pin_unit
:       lda #0
        tax
        rol a
        rts
.endproc

; void __fastcall__ ovl_unpin(ovl_function function);
.proc ovl_overlaid_unpin
        jsr ovl_function_unit
        jmp ovl_unpin_unit
.endproc
