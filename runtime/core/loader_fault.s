; What a failed load does, unless the client knows better.

        .include "core/loader.inc"
        .export ovl_default_fault

.proc ovl_default_fault
        jsr ovl_explain
        bcs :+
        rts
:       jmp ovl_fatal
.endproc
