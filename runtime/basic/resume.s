; RESUME.
.include "basic/runtime.inc"

.code
handler OP_RESUME
        lda basic_failed+1
        bne :+
        jmp SYNERR              ; nothing has failed; the interpreter would run wild
:       lda ERRLIN
        sta CURLIN
        lda ERRLIN+1
        sta CURLIN+1
        ldx #2
:       lda basic_failed,x
        sta basic_statement,x
        dex
        bpl :-
        ldx ERRSTK
        txs
        stx REMSTK
        jmp basic_restart_statement
