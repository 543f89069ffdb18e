; The table at ovl_heap_sides, which the linker fills in. An entry is an address and a size, a
; word each; one of size 0 is unused.

HEAP_SIDE_COUNT         = 8
HEAP_SIDE_ENTRY_SIZE    = 4
HEAP_SIDE_LEAST         = 16    ; bytes; malloc keeps its own records in a free block
