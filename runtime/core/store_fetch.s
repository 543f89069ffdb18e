; The loader's first stage: units come from the auxiliary store when it holds them.

        .include "core/store.inc"
        .import ovl_address, ovl_length, ovl_unit, ovl_aux_next

; In:  X = unit, ovl_address, ovl_length
; Out: C set and A = error on failure
.proc ovl_aux_fetch
        stx ovl_aux_key
        ldx #0
        stx ovl_aux_key+1
        stx ovl_aux_owner
        lda ovl_address
        sta ovl_aux_address
        lda ovl_address+1
        sta ovl_aux_address+1
        lda ovl_length
        sta ovl_aux_length
        lda ovl_length+1
        sta ovl_aux_length+1
        jsr ovl_aux_get
        bcc done
        ldx ovl_unit
        jsr ovl_aux_next
        bcs done
        jsr ovl_aux_put
        clc
done:   rts
.endproc
