; The control calls of a program without overlays, where everything is resident.

        .export ovl_flat_preload, ovl_flat_pin, ovl_flat_unpin, ovl_flat_on_error

ovl_flat_pin:
        lda #1
        ldx #0
ovl_flat_preload:
ovl_flat_unpin:
        rts

; Apart from the others, for the linker keeps what is passed to it resident.
ovl_flat_on_error:
        rts
