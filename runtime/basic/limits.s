; LOMEM: and HIMEM:.
.include "basic/runtime.inc"

.data
last_lomem:     .word $0800

.code
; The program's own figure is a lower bound: compiled code may reach above it.
handler OP_LOMEM
        sty SAVED_Y
        jsr basic_need_address
        ldy SAVED_Y
        jsr basic_suspend
        lda LINNUM
        ldy LINNUM+1
        cmp MEMSIZ
        tya
        sbc MEMSIZ+1
        bcs no_room
        lda LINNUM
        cmp last_lomem
        tya
        sbc last_lomem+1
        bcc no_room
        ldx LINNUM
        stx last_lomem
        sty last_lomem+1
        cpx VARTAB
        tya
        sbc VARTAB+1
        bcc :+
        stx VARTAB
        sty VARTAB+1
:       jsr basic_paged_clear
        jsr CLEARC
        jmp basic_continue
no_room:
        jmp MEMERR

; A figure that is not above the start of the variables was meant to keep them under a hi-res page
; or the like. They are already clear of it, on the other side.
handler OP_HIMEM
        sty SAVED_Y
        jsr basic_need_address
        lda last_lomem
        cmp LINNUM
        lda last_lomem+1
        sbc LINNUM+1
        bcs no_room
        lda VARTAB
        cmp LINNUM
        lda VARTAB+1
        sbc LINNUM+1
        bcs :+
        jsr SET_HIMEM
:       jmp basic_next_saved
