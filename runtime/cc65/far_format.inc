; NAME.PAGES: a header, a directory, then the items. Numbers are little-endian.

FAR_MAGIC           = $504C564F ; "OVLP"
FAR_VERSION         = 1

FAR_HEADER_MAGIC    = 0         ; four bytes
FAR_HEADER_VERSION  = 4
FAR_HEADER_LENGTH   = 5         ; three bytes: of the whole file
FAR_HEADER_STAMP    = 8         ; four bytes: a checksum of the rest of the file
FAR_HEADER_SIZE     = 12        ; the root holds a copy, as ovl_far_header

; A far reference is the number of an entry, counted from the start of the file.
FAR_ENTRY_OFFSET    = 0         ; three bytes
FAR_ENTRY_LENGTH    = 3         ; three bytes
FAR_ENTRY_SIZE      = 6
FAR_FIRST_ENTRY     = FAR_HEADER_SIZE / FAR_ENTRY_SIZE
