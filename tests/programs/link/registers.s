; Exits with 0 if calls and returns that miss, and those that hit, keep every register and flag.

        .include "ovl65.inc"

        .export _main
        .forceimport __STARTUP__

FLAGS   = %11001011                     ; N, V, D, Z and C

.macro  set_registers flags
        lda     #flags
        pha
        lda     #$A1
        ldx     #$B2
        ldy     #$C3
        plp
.endmacro

.macro  check_registers flags
        php
        cld
        eor     #$A1
        jsr     note
        txa
        eor     #$B2
        jsr     note
        tya
        eor     #$C3
        jsr     note
        pla
        and     #FLAGS
        eor     #flags
        jsr     note
.endmacro

.macro  call_and_check routine
        set_registers FLAGS
        jsr     routine
        check_registers 0
.endmacro

        .code
.proc _main
        call_and_check callee
        call_and_check callee
        jsr     caller
        lda     wrong_bits
        ldx     #0
        rts
.endproc

.proc note
        ora     wrong_bits
        sta     wrong_bits
        rts
.endproc

        OVERLAY_BEGIN
.proc callee
        check_registers FLAGS
        set_registers 0
        rts
.endproc

.proc caller
        call_and_check callee
        rts
.endproc
        OVERLAY_END

        .bss
wrong_bits:
        .res    1
