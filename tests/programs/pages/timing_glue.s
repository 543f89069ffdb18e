; What timing.c measures the page cache against.

        .import incsp6, popa
        .export _bare_call, _bare_mli

MLI = $BF00

        .code
_bare_call:
        jmp incsp6

; unsigned char __fastcall__ bare_mli(unsigned char call, void *parameters);
.proc _bare_mli
        sta parameters
        stx parameters+1
        jsr popa
        sta call
        jsr MLI
call:   .byte 0
parameters:
        .addr 0
        ldx #0
        rts
.endproc
