; The head of the patch's image, which brings in the rest from arrays.lib and core.lib.

        .include "arrays/virtual.inc"
        .import __CODE_SIZE__, __MAIN_START__, __ONCE_RUN__

        .assert __CODE_SIZE__ <= 2048, lderror, "the resident code has outgrown 2 KB"
        .assert __ONCE_RUN__ - __MAIN_START__ = RESIDENT_PAGES * $100, lderror, "wrong RESIDENT_PAGES"

        .include "arrays/patch/patch.inc"

        .segment "ONCE"

; In:       X = frames
        lda #>__ONCE_RUN__
        jmp virtual_install
