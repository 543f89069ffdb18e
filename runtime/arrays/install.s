; Starting the page cache, hooking into Applesoft and BASIC.SYSTEM, and undoing that.

        .include "arrays/virtual.inc"

OPCODE_JMP      = $4C
input_vector    = DEST

        .bss
        page_tables FRAME_LIMIT

        .segment "REMOVER"

; Write all changes and unhook, unless something else has come to depend on the patch.
; Out:      C set if it stays; else A = the page to which HIMEM may return
.proc virtual_uninstall
        lda BI_OPEN_FILES
        asl a
        asl a
        adc MEMSIZ+1
        cmp lowered_top
        bne stay
        lda AMPERSAND+2
        cmp #>virtual_ampersand
        bne stay
        lda BI_MLI_JSR+2
        cmp #>virtual_mli_hook
        bne stay
        jsr find_input_vector
        lda (input_vector),y
        cmp #>virtual_key_hook
        bne stay
        jsr virtual_release
        bcs stay
        jsr exchange_hooks
        lda earlier_top
        sta BI_TOP_PAGE
        lda raised_top
        clc
        rts
stay:   sec
        rts
.endproc

; Values of HIMEM's page with no file open: below the patch, without it, and for FREEBUFR.
lowered_top:    .byte 0
raised_top:     .byte 0
earlier_top:    .byte 0

; Out:      (input_vector),Y = the high byte of the input hook that is the patch's to take
.proc find_input_vector
        lda BI_INPUT_HOOK
        sta input_vector
        lda BI_INPUT_HOOK+1
        sta input_vector+1
        ldy #WATCHER_PROMPT_AT
        lda (input_vector),y
        cmp #BASIC_PROMPT
        bne first
        ldy #WATCHER_NEXT_AT - 1
        lda (input_vector),y
        ldy #WATCHER_NEXT_AT + 1
        cmp #OPCODE_JMP
        beq done
first:  lda #>BI_INPUT_HOOK
        sta input_vector+1
        lda #0
        sta input_vector
        ldy #<(BI_INPUT_HOOK + 1)
done:   rts
.endproc

.macro exchange first, first_index, second
        lda first,first_index
        pha
        lda second,x
        sta first,first_index
        pla
        sta second,x
.endmacro

; The second call undoes the first.
.proc exchange_hooks
        ldx #fast_chrget_size - 1
byte:   cpx #TXTPTR + 1 - CHRGET
        bne :+
        ldx #CHRGOT - CHRGET
:       exchange CHRGET, x, fast_chrget
        dex
        bpl byte

        jsr find_input_vector
        ldx #1
:       exchange AMPERSAND+1, x, virtual_ampersand_next+1
        exchange BI_MLI_JSR+1, x, virtual_mli_next+1
        exchange (input_vector), y, virtual_key_next+1
        dey
        dex
        bpl :-
        rts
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
        .assert low - 1 - fast_chrget = PATCH_PAGE - CHRGET, error, "see patch.inc"
.endproc
fast_chrget_size = * - fast_chrget
        .assert fast_chrget_size = 24, error, "RND's seed follows CHRGET"

        .segment "ONCE"

; In:       A = the first 256-byte page of 1 KB for ProDOS followed by the frames; X = frames;
;           Y = the patch's first page
.proc virtual_install
        sta page_buffer
        txa
        asl a
        adc page_buffer
        sta raised_top
        lda BI_TOP_PAGE
        sta earlier_top
        tya
        sbc #BUFFER_PAGES - 1   ; C is clear
        sta lowered_top
        sta BI_TOP_PAGE         ; keeps FREEBUFR off the patch: ProDOS Technical Note 9
        lda page_buffer
        adc #BUFFER_PAGES - 1   ; C is set
        jsr page_start
        jmp exchange_hooks
.endproc
