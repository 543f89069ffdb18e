; VIRT.MEM.OBJ: gets memory from BASIC.SYSTEM, copies the patch there and starts it.
; It runs from any page, so that it can be loaded clear of a large program.

        .include "arrays/patch.inc"

; Zero page that is free between statements, and that neither BASIC.SYSTEM nor COUT uses.
self            = INDEX
source          = DEST
destination     = RESULT
pages           = HIGHTR

KNOWN_RTS       = $FF58
OPCODE_JMP      = $4C
COLLECTOR_SLACK = 3             ; pages

        .code

start:  clc
        bcc locate
frames: .byte DEFAULT_FRAMES    ; users POKE this

locate: php
        sei
        jsr KNOWN_RTS
here:   tsx
        ldy STACK,x
        lda a:STACK-1,x
        plp
        sty self+1
        eor #<(here - 1)
        sta self
        bne range_error

        tay
        lda CHRGET
        cmp #PATCHED_CHRGET
        bne measure
        sty destination
        lda PATCH_PAGE
        sta destination+1
        tya
        .assert PATCH_REMOVER = 0, error
        sta (destination),y     ; it may be a compiled program's, and now it stays

notice: ldy #<message
:       lda (self),y
        beq done
        ora #$80
        jsr COUT
        iny
        bne :-
done:   rts

message:
        patch_notice
        .assert * - start <= $100, error, "the message is reached through self"

range_error:
        lda #BI_ERR_RANGE
        jmp BI_ERROR
no_room:
        lda #BI_ERR_NO_BUFFERS
failed: jmp BI_ERROR

measure:
        ldy #<frames
        lda (self),y
        cmp #2
        bcc range_error
        cmp #FRAME_LIMIT + 1
        bcs range_error
        asl a
        adc #RESIDENT_PAGES + BUFFER_PAGES
        sta pages

        ; BASIC.SYSTEM will collect the strings in the space after the arrays, then move them
        ; down. Neither may reach this file.
        lda MEMSIZ+1
        sec
        sbc FRETOP+1
        adc STREND+1
        adc #COLLECTOR_SLACK - 1
        cmp self+1
        bcs no_room
        lda self+1
        adc #>(file_end - start + $FF)
        adc pages
        cmp FRETOP+1
        beq :+
        bcs no_room
:       lda pages
        jsr BI_GET_BUFFER
        bcs failed
        pha
        sta destination+1

        lda self+1
        adc #>(image - start)
        sta source+1
        lda #<image
        sta source
        ldx #IMAGE_PAGES
        ldy #0
        sty destination
copy:   lda (source),y
        sta (destination),y
        iny
        bne copy
        inc source+1
        inc destination+1
        dex
        bne copy

        lda #OPCODE_JMP
        sta destination-1
        lda #<PATCH_START
        sta destination
        ldy #<frames
        lda (self),y
        tax
        pla
        pha
        clc
        adc #>PATCH_START
        sta destination+1
        pla
        ldy #0
        jsr destination-1

        lda #<notice
        sta source
        lda self+1
        sta source+1
        jmp (source)

image:  .incbin "image.bin"
file_end:
