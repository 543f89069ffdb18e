; Names a file that lies beside the program.

        .include "cc65/data.inc"
        .import ovl_home, data_append_name

HOME_SUFFIX_LENGTH = 3

; Put the path of NAME.suffix in data_path.
; In:       A/X = the suffix, a C string
.proc data_name_sibling
        sta ptr1
        stx ptr1+1
        ldx ovl_home
:       lda ovl_home,x
        sta data_path,x
        dex
        bne :-
        lda ovl_home
        sec
        sbc #HOME_SUFFIX_LENGTH
        tax
        jmp data_append_name
.endproc
