; ONERR.
;
; The ROM and BASIC.SYSTEM handle an error by going to the line that ONERR_TEXT names, and look for
; it from there on. So they find the one-line program below, which calls the runtime.
.include "basic/runtime.inc"

TRAP_LINE = 256

.rodata
trap_text:
        .byte .sprintf("%d", TRAP_LINE), 0
        .word $FFFF, TRAP_LINE
        call_text trap
        .byte 0

.bss
handler_at:     .res 3          ; unit and address

.data
basic_failed:   .res 3          ; a copy of basic_statement; zeros until one has failed

.code
handler OP_ONERR
        ldx #0
        stx ONERR_LINE+1
:       operand
        sta handler_at,x
        inx
        cpx #3
        bne :-
        ror ERRFLG
        lda #<trap_text
        sta ONERR_TEXT
        lda #>trap_text
        sta ONERR_TEXT+1
        jmp basic_next

; The interpreter leaves the failed statement's litter on the stack, which hides the loops and
; subroutines under it until the program restores the stack from ERRSTK. A barrier does the same.
.proc trap
        ldx ERRSTK
        txs
        lda STACK+1,x
        beq :+
        lda #FRAME_BARRIER
        pha
:       tsx
        stx REMSTK
        ldx #2
:       lda basic_statement,x
        sta basic_failed,x
        dex
        bpl :-
        lda #0
        sta basic_print_route
        sta basic_data_position
        jsr basic_attach
        jsr basic_forget_variables
        lda handler_at+1
        sta PC
        lda handler_at+2
        sta PC+1
        lda handler_at
        jmp basic_enter
.endproc
