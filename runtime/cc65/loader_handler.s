; The program's own handler for failed loads.

        .include "core/loader.inc"
        .importzp sp
        .import ovl_default_fault
        .export ovl_overlaid_on_error, ovl_handled_fault

; A library routine may be loaded with arguments in sreg, regsave, ptr1-4 and tmp1-4.
SCRATCH         = sp + 2
SCRATCH_SIZE    = 18

        .data
old_scratch:
        .res SCRATCH_SIZE

        .code

; void __fastcall__ ovl_on_error(ovl_handler handler);
.proc ovl_overlaid_on_error
        sta call+1
        stx call+2
        rts
.endproc

; The program's ovl_fault. Patched by ovl_on_error.
ovl_handled_fault:
        ldx call+2
        beq explain
        pha
        jsr exchange
        pla
        pha
        inx
call:   jsr $0000
        pha
        jsr exchange
        pla
        tax
        pla
        cpx #0
        bne again
explain:
        jmp ovl_default_fault

; Out: X = $FF
exchange:
        ldx #SCRATCH_SIZE - 1
:       lda SCRATCH,x
        ldy old_scratch,x
        sta old_scratch,x
        sty SCRATCH,x
        dex
        bpl :-
again:  rts
