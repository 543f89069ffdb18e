; Makes two routines of callbacks.c a constructor and a destructor.

        .import _construct, _destruct
        .constructor construct
        .destructor destruct

        .segment "ONCE"
construct:
        jmp     _construct

        .code
destruct:
        jmp     _destruct
