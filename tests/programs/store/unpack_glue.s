; A loader of one unit for the unpacking stage, with marks around the unpacking.

        .import ovl_lz4_fetch, _read_packed
        .export ovl_address, ovl_length, ovl_unit, ovl_lz4_next
        .export ovl_saved_lo = _saved_low - UNIT, ovl_saved_hi = _saved_high - UNIT
        .export _address = ovl_address, _length = ovl_length, _saved_low, _saved_high, _fetch

UNIT = 7
MARK = $C0C0

_fetch: ldx #UNIT
        jsr ovl_lz4_fetch
        sta MARK
        ldx #0
        bcs :+
        txa
:       rts

ovl_lz4_next:
        jsr _read_packed
        cmp #1
        sta MARK
        rts

        .data
ovl_unit:
        .byte UNIT
ovl_address:
        .res 2
ovl_length:
        .res 2
_saved_low:
        .res 1
_saved_high:
        .res 1
