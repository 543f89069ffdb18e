; What a failed load does, unless the client knows better.

        .include "core/loader.inc"

.proc ovl_fault
        jsr ovl_explain
        bcs :+
        rts
:       jmp ovl_fatal
.endproc
