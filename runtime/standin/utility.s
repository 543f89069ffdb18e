; Moving memory, passing time, and the processor's interrupt.

        .include "standin/monitor.inc"
        .export move, delay, save_registers, restore_registers, interrupt

TARGET_END   = $94
SOURCE_END   = $96
SOURCE_START = $9B

        .segment "BLOCKMOVE"

; Applesoft's BLTU2, with which cc65 fills the language card. It copies from the top down.
; In:       the three pointers above; both ends are exclusive
.proc block_move
        ldy #0
next:   lda SOURCE_END
        cmp SOURCE_START
        bne :+
        ldx SOURCE_END+1
        cpx SOURCE_START+1
        beq done
:       tax
        bne :+
        dec SOURCE_END+1
:       dec SOURCE_END
        lda TARGET_END
        bne :+
        dec TARGET_END+1
:       dec TARGET_END
        lda (SOURCE_END),y
        sta (TARGET_END),y
        jmp next
done:   rts
.endproc

        .code

; Copy from A1 through A2 to A4, upwards.
; In:       Y = 0
.proc move
next:   lda (A1L),y
        sta (A4L),y
        lda A1L+1
        cmp A2L+1
        bne :+
        lda A1L
        cmp A2L                         ; the carry now tells whether that was the last byte
:       increment A1L
        increment A4L
        bcc next
        rts
.endproc

; WAIT: about (5 A A + 27 A + 26) / 2 cycles, as documented.
; Out:      A = 0
.proc delay
        stx SAVED_X
round:  tax
count:  dex
        bne count
        bit CH                          ; makes a round 5 A + 11 cycles
        sec
        sbc #1
        bne round
        ldx SAVED_X
        ora #0
        rts
.endproc

.proc save_registers
        php
        sty ACC+2
        stx ACC+1
        sta ACC
        pla
        tsx
        stx ACC+4
        sta ACC+3
        cld
        rts
.endproc

.proc restore_registers
        lda ACC+3
        pha
        lda ACC
        ldx ACC+1
        ldy ACC+2
        plp
        rts
.endproc

; A BRK goes to BRKV with the registers in ACC and its address + 2 in PCL.
.proc interrupt
        sta ACC
        pla
        pha
        and #$10
        bne break
        lda ACC
        jmp (IRQLOC)
break:  lda ACC
        plp
        jsr save_registers
        pla
        sta PCL
        pla
        sta PCL+1
        jmp (BRKV)
.endproc
