; What the overlay loader needs of a compiled program.
.include "basic/runtime.inc"
.include "basic/image_format.inc"
.include "core/loader.inc"
.export basic_start_loader

SUFFIX_SIZE = 3                 ; "RUN" becomes "000"
HOOKS_SIZE  = 4
BI_ERR_IO   = 8

.segment "ONCE"
.proc basic_start_loader
        ldx BOOTSTRAP_HOME
        stx ovl_home
        ldy #SUFFIX_SIZE
:       lda #'0'
        dey
        bpl :+
        lda BOOTSTRAP_HOME,x
        ldy #0
:       sta ovl_home,x
        dex
        bne :--
        rts
.endproc

.code
; The message goes past BASIC.SYSTEM, which may be writing a file or reading one. A failure is not
; given to ONERR, whose handler might be in the unit that cannot be had.
.proc ovl_fault
        jsr swap_hooks
        jsr ovl_explain
        jsr swap_hooks
        bcs give_up
        rts
give_up:
        lsr ERRFLG
        lda #BI_ERR_IO
        jmp BI_ERROR
.endproc

; Exchange BASIC.SYSTEM's hooks with the devices behind them. Keeps A and C.
.proc swap_hooks
        pha
        ldx #HOOKS_SIZE - 1
:       lda BI_OUTPUT,x
        ldy CSW,x
        sta CSW,x
        tya
        sta BI_OUTPUT,x
        dex
        bpl :-
        pla
        rts
.endproc
