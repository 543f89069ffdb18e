; Loading the patch from the end of the root file.
.include "basic/paged.inc"

movable
; Patches itself.
; In: X = frames, Y = 1 if it is to be removable, else 0
.proc paged_install
        stx frames+1
        sty removable+1
        txa
        asl
        adc removable+1
        adc #RESIDENT_PAGES + BUFFER_PAGES
        sta pages+1
        jsr paged_vacate_buffer
pages:  lda #0
        jsr BI_GET_BUFFER
        bcs raise
        sta origin+1
        adc #>PATCH_START
        sta start+2

        lda #<BOOTSTRAP_HOME
        ldx #>BOOTSTRAP_HOME
        jsr paged_open
        bcs failed
        lda #MLI_GET_EOF
        ldy #2
        jsr paged_call
        lda paged_arguments+1
        sbc #IMAGE_PAGES - 1    ; C is clear
        sta paged_arguments+1
        lda #MLI_SET_MARK
        jsr paged_call
        bcs :+
        sta paged_arguments     ; 0
        sta paged_arguments+2
        lda origin+1
        sta paged_arguments+1
        lda #IMAGE_PAGES
        sta paged_arguments+3
        lda #MLI_READ
        ldy #4
        jsr paged_call
:       jsr paged_close
        bcs failed
origin: lda #0
frames: ldx #0
removable:
        ldy #0
start:  jmp PATCH_START

failed: pha
        lda origin+1
        sbc #BUFFER_PAGES
        clc
        adc pages+1
        jsr paged_free_buffers
        pla
        jmp paged_raise
raise:  jmp paged_raise_translated
.endproc
