; VIRT.MEM.OBJ: gets memory from BASIC.SYSTEM, copies the patch there and starts it.
; It runs from any page, so that it can be loaded clear of a large program.

        .include "arrays/virtual.inc"
        .include "arrays/patch/patch.inc"

; Zero page that is free between statements, and that neither BASIC.SYSTEM nor COUT uses.
self            = INDEX
source          = DEST
destination     = RESULT
bitmap          = HIGHDS
pages           = HIGHTR
pending         = HIGHTR + 1    ; bits of the bitmap not yet used, then a 1
origin          = LOWTR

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

        lda BI_MLI_JSR+1
        sta source
        lda BI_MLI_JSR+2
        sta source+1
        ldy #1
        lda (source),y
        cmp #<BI_MLI_CALL       ; see virtual_mli_hook
        bne measure
        ldy #4
        lda (source),y
        cmp #HOOKED_CALL_MASK
        bne measure

notice: ldy #<message
:       lda (self),y
        beq done
        ora #$80
        jsr COUT
        iny
        bne :-
done:   rts

message:
        .byte "VIRTUAL ARRAYS INSTALLED", $0D, 0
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
        sta origin
        sta destination+1
        sbc #BUFFER_PAGES - 1   ; keeps FREEBUFR off the patch: ProDOS Technical Note 9
        sta BI_TOP_PAGE

        clc
        lda self+1
        adc #>(image - start)
        sta source+1
        lda #<image
        sta source
        lda self+1
        adc #>(relocations - start)
        sta bitmap+1
        lda #<relocations
        sta bitmap
        lda #>(file_end - image + $FF)
        sta pages
        ldx #0
        stx destination
        stx pending
        ldy #0

copy:   asl pending
        bne :+
        lda (bitmap,x)
        sec
        rol a
        sta pending
        inc bitmap
        bne :+
        inc bitmap+1
:       lda (source),y
        bcc :+
        clc
        adc origin
:       sta (destination),y
        iny
        bne copy
        inc source+1
        inc destination+1
        dec pages
        bne copy

        lda #OPCODE_JMP
        sta destination-1
        lda origin
        clc
        adc #RESIDENT_PAGES
        sta destination+1
        ldy #<frames
        lda (self),y
        tax
        jsr destination-1

        lda #<notice
        sta source
        lda self+1
        sta source+1
        jmp (source)

; One bit for each byte of the image, highest first: set where the byte is an address's high half.
relocations:
        .include "relocations.inc"
image:  .incbin "resident.bin"  ; linked at 0
file_end:
