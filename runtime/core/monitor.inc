; The parts of the machine that the loader's reports use.

SHOW_TEXT       = $C051
SHOW_PAGE_1     = $C054
CARD_BANK_2     = $C080         ; for reading
CARD_OFF        = $C082
CARD_BANK_1     = $C088
CARD_PROBE      = $D000         ; differs in the ROM and the two banks; ProDOS relies on that too

PRNTAX          = $F941
RDKEY           = $FD0C
CROUT           = $FD8E
PRBYTE          = $FDDA
COUT            = $FDED

BELL_KEY        = $87
RETURN_KEY      = $8D
ESCAPE_KEY      = $9B

; Text as COUT takes it.
.macro screen_text text
        .repeat .strlen(text), n
        .byte .strat(text, n) | $80
        .endrepeat
.endmacro
