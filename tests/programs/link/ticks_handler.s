; The ticking card's handler, for ticks.c.

        .import _count_tick
        .interruptor on_interrupt

ACKNOWLEDGE = $C0C2

; Out: C set if the interrupt was the card's
.proc on_interrupt
        lda     ACKNOWLEDGE
        asl     a
        bcc     done
        jsr     _count_tick
        sec
done:   rts
.endproc
