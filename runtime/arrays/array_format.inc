; A virtual array's file: the bare elements, first subscript fastest, under these types.

ARRAY_FILE_TYPE     = $FD
ARRAY_FILE_AUX_TYPE = $D6C1
ARRAY_FILE_LIMIT    = $FFFFFF
ARRAY_BOUND_LIMIT   = 32767
