; The head of the patch's image, which brings in the rest from arrays.lib and core.lib.

        .include "arrays/virtual.inc"
        .include "arrays/patch/patch.inc"
        .import __MAIN_START__, __ONCE_RUN__

        .assert __ONCE_RUN__ - __MAIN_START__ = RESIDENT_PAGES * $100, lderror, "see patch.inc"

        .segment "ONCE"

; In:       X = frames
        lda #>__ONCE_RUN__
        jmp virtual_install
