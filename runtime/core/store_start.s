; ovl_start and ovl_stop for a program that uses the auxiliary store.

        .include "core/store.inc"
        .export ovl_store_start, ovl_store_stop
        .import ovl_claim_buffer, ovl_stop_next

        .segment "ONCE"
ovl_store_start:
        lda #<ovl_claim_buffer
        ldx #>ovl_claim_buffer
        jmp ovl_aux_claim

        .code
ovl_store_stop:
        jsr ovl_aux_release
        jmp ovl_stop_next
