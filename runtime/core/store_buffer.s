; The claim's buffer in a program that has no loader to borrow one from.

        .export ovl_once_buffer

        .segment "ONCE"
ovl_once_buffer:
        .res 512
