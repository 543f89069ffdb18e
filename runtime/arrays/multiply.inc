; 24-bit arithmetic on offsets, for the patch and for the runtime of compiled programs.

; element_offset += multiplier * multiplicand, in one round for each bit of the multiplier.
; Raises OUT OF MEMORY on overflow.
; Out:      multiplicand = element_offset, multiplier = 0; X and Y are kept
.proc multiply_add
        lsr multiplier+1
        ror multiplier
        bcc shift
        clc
        .repeat 3, byte
        lda element_offset+byte
        adc multiplicand+byte
        sta element_offset+byte
        .endrepeat
        bcs overflow
shift:  lda multiplier
        ora multiplier+1
        beq done
        asl multiplicand
        rol multiplicand+1
        rol multiplicand+2
        bcc multiply_add
overflow:
        jmp MEMERR
done:   .repeat 3, byte
        lda element_offset+byte
        sta multiplicand+byte
        .endrepeat
        rts
.endproc
