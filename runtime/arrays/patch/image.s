; The patch's image, ready to be put in any place: see PATCH_START.

        .include "arrays/patch.inc"

image:  .incbin "resident.bin"  ; linked at 0
        .include "relocations.inc"
        .res IMAGE_PAGES * $100 - (* - image)
