; The control calls of a program without overlays, where everything is resident.

        .export ovl_flat_control

.proc ovl_flat_control
        lda #1
        ldx #0
        rts
.endproc
