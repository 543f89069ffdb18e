; Where the program's files are. A program without overlays may need it too.

        .include "core/loader.inc"

        .data
ovl_home:
        .res HOME_SIZE
