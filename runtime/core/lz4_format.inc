; A packed unit: sequences, then the rest of the unit as it is, ending with its stamp.
;
; The sequences are LZ4's, respelled so that every count fits a register and a near match
; costs a byte less. Each is a token, [a count], literals, an offset, [a count].

LZ4_LITERALS       = $07        ; token: how many literals; all ones if a byte tells instead
LZ4_FAR            = $08        ; token: the offset, which is negative, has a high byte
LZ4_MATCH_SHIFT    = 4          ; token: the match's length less LZ4_MATCH_BIAS
LZ4_NO_MATCH       = 0          ;   or no offset and no match
LZ4_LONG_MATCH     = 15         ;   or a byte tells instead, with the same bias
LZ4_MATCH_BIAS     = 3
LZ4_LONGEST_RUN    = 255
