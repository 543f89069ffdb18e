; Copies any number of bytes between files and memory, in pieces that cross no 256-byte boundary
; on either side.

        .include "cc65/data.inc"

source      = ptr1
target      = ptr2
last        = tmp1              ; one less than the size of the piece
downward    = tmp2              ; $FF or 0

        .bss
data_from:      .tag Place
data_to:        .tag Place
data_length:    .res 3
FROM    = 0
TO      = data_to - data_from
LENGTH  = data_length - data_from

        .code

; Copy data_length bytes from data_from to data_to, highest byte first.
.proc data_transfer_down
        ldy #FROM
        jsr pass_end
        ldy #TO
        jsr pass_end
        lda #$FF
        bne transfer            ; always

pass_end:
        ldx #<-3
        clc
:       lda data_from,y
        adc data_length+3-$100,x
        sta data_from,y
        iny
        inx
        bne :-
        rts
.endproc

; The same, lowest byte first: a target just above its source repeats a pattern.
.proc data_transfer
        lda #0
        ; fall through
.endproc

.proc transfer
        sta downward
        jsr data_settle
next:   clc
        lda data_length
        ora data_length+1
        ora data_length+2
        beq ended
        jsr choose_piece
        bit downward
        bpl :+
        ldx #FROM
        jsr retreat
        ldx #TO
        jsr retreat
:       jsr copy_piece
        bcs ended
        ldx #LENGTH
        jsr retreat
        bit downward
        bmi next
        ldx #FROM
        jsr advance
        ldx #TO
        jsr advance
        jmp next

ended:  php
        pha
        jsr data_settle         ; locked copies see the new bytes
        pla
        plp
        rts
.endproc

.proc choose_piece
        ldx #$FF
        lda data_length+1
        ora data_length+2
        bne :+
        ldx data_length
        dex
:       stx last
        lda data_from
        jsr limit
        lda data_to
limit:  clc
        adc downward
        eor downward
        eor #$FF
        cmp last
        bcs :+
        sta last
:       rts
.endproc

.proc copy_piece
        ldx #FROM
        lda #PAGE_READ
        jsr locate
        bcs done
        sta source+1
        lda data_from
        sta source
        lda data_from + Place::file
        beq unpinned
        stx tmp3
        lda page_locks,x        ; the count itself may be at its limit
        pha
        lda #1
        sta page_locks,x
        jsr locate_target
        tay
        ldx tmp3
        pla
        sta page_locks,x
        tya
        jmp located
unpinned:
        jsr locate_target
located:
        bcs done
        sta target+1
        lda data_to
        sta target

        ldy last
        bit downward
        bmi down
        ldy #$FF
up:     iny
        lda (source),y
        sta (target),y
        cpy last
        bne up
        clc
done:   rts

down:   lda (source),y
        sta (target),y
        dey
        cpy #$FF
        bne down
        clc
        rts
.endproc

.proc locate_target
        ldx #TO
        lda #PAGE_WRITE
        ; fall through
.endproc

; In:       X = FROM or TO, A = mode
; Out:      A = high address of that place; X = its frame, if it is in a file
.proc locate
        tay
        lda data_from + Place::file,x
        beq memory
        sta page_file
        lda data_from+2,x
        lsr a
        sta page_number+1
        lda data_from+1,x
        ror a
        sta page_number
        lda #0
        rol a
        sta tmp4
        tya
        jsr page_get
        bcs done
        adc tmp4
done:   rts
memory: lda data_from+1,x
        clc
        rts
.endproc

; Move one of the three counters by the size of the piece.
; In:       X = FROM, TO or LENGTH
.proc advance
        sec
        lda data_from,x
        adc last
        sta data_from,x
        bcc done
        inc data_from+1,x
        bne done
        inc data_from+2,x
done:   rts
.endproc

.proc retreat
        clc
        lda data_from,x
        sbc last
        sta data_from,x
        lda data_from+1,x
        sbc #0
        sta data_from+1,x
        bcs done
        dec data_from+2,x
done:   rts
.endproc
