; The loader's first stage: units come from the auxiliary store when it holds them.

        .include "core/store.inc"
        .import ovl_address, ovl_unit, ovl_aux_next

; In:  X = unit, ovl_address, ovl_length
; Out: C set and A = error on failure
.proc ovl_aux_fetch
        stx ovl_aux_key
        ldx #4
:       lda ovl_address-1,x     ; and the length, which follows it in both places
        sta ovl_aux_address-1,x
        dex
        bne :-
        stx ovl_aux_key+1
        stx ovl_aux_owner
        jsr ovl_aux_get
        bcc done
        ldx ovl_unit
        jsr ovl_aux_next
        bcs done
        jsr ovl_aux_put
        clc
done:   rts
.endproc
