; Starts the loader's optional parts: the auxiliary store and the BRK handler.
.include "basic/runtime.inc"
.include "core/loader.inc"
.import ovl_heap_start
.export basic_start_extras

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
:       lda #<ovl_heap_start
        sta VARTAB,x
        lda #>ovl_heap_start
        sta VARTAB+1,x
        dex
        dex
        bpl :-
done:   rts
.endproc
