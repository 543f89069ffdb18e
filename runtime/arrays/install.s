; Starting the page cache and hooking into Applesoft and BASIC.SYSTEM.

        .include "arrays/virtual.inc"

        .bss
        page_tables FRAME_LIMIT

        .segment "ONCE"

; In:       A = the first 256-byte page of 1 KB for ProDOS followed by the frames; X = frames
.proc virtual_install
        sta page_buffer
        clc
        adc #BUFFER_PAGES
        jsr page_start

        ldx #fast_chrget_size - 1
:       cpx #TXTPTR - CHRGET
        beq :+
        cpx #TXTPTR + 1 - CHRGET
        beq :+
        lda fast_chrget,x
        sta CHRGET,x
:       dex
        bpl :--

        ldx #1
:       lda AMPERSAND+1,x
        sta virtual_ampersand_next+1,x
        lda ampersand,x
        sta AMPERSAND+1,x
        lda BI_INPUT_HOOK,x
        sta virtual_key_next+1,x
        lda key_hook,x
        sta BI_INPUT_HOOK,x
        lda BI_MLI_JSR+1,x
        sta virtual_mli_next+1,x
        lda mli_hook,x
        sta BI_MLI_JSR+1,x
        dex
        bpl :-
        rts

ampersand:      .addr virtual_ampersand
key_hook:       .addr virtual_key_hook
mli_hook:       .addr virtual_mli_hook
.endproc

; A jump to a hook would cost every character 9 cycles. Rearranged within its own 24 bytes,
; CHRGET pays 4 for a letter or a token and 7 for the rest.
.proc fast_chrget
        cmp #')'
        bne advance
        beq slow
got:    lda $FFFF               ; TXTPTR
        cmp #':'
        bcc low
        rts
advance:
        inc TXTPTR
        bne got
slow:   jmp virtual_chrget
low:    jmp virtual_classify
        .assert got - fast_chrget = CHRGOT - CHRGET, error, "CHRGOT is an entry point"
.endproc
fast_chrget_size = * - fast_chrget
        .assert fast_chrget_size = 24, error, "RND's seed follows CHRGET"
