; char *caller(void): the address that it was called from.

        .export _caller

.proc _caller
        tsx
        lda $0101,x
        ldy $0102,x
        pha
        tya
        tax
        pla
        rts
.endproc
