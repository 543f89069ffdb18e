; Starts the loader's optional parts: the auxiliary store and the BRK handler.
.include "basic/runtime.inc"
.include "core/loader.inc"
.import __BSS_RUN__, __BSS_SIZE__
.export basic_start_extras

root_end = __BSS_RUN__ + __BSS_SIZE__

.code
; The variables lie above the start-up code. Unless CHAIN has brought some, they can take its place.
.proc basic_start_extras
        jsr ovl_start
        lda VARTAB
        cmp STREND
        lda VARTAB+1
        sbc STREND+1
        bcc done
        ldx #STREND - VARTAB
:       lda #<root_end
        sta VARTAB,x
        lda #>root_end
        sta VARTAB+1,x
        dex
        dex
        bpl :-
done:   rts
.endproc

; Where the BRK handler ends.
ovl_fatal:
        jmp BI_WARM_START
