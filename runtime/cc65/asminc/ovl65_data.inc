; Virtual arrays, paged records and far data for ca65. ovl65_data.h describes each call.
; They follow cc65's convention: push every argument but the last with pusha, pushax or pusheax,
; and pass the last in A, A/X or A/X/sreg. The result is in A/X. They clobber cc65's scratch zero
; page (sreg, ptr1-4, tmp1-4).

.ifndef OVL_READ

OVL_READ            = $01
OVL_WRITE           = $81
OVL_NIL             = 0
OVL_RECORD_LIMIT    = 496

OVL_DISK_FULL       = 1
OVL_WRITE_PROTECTED = 2
OVL_IO_ERROR        = 3
OVL_NO_VOLUME       = 4
OVL_BAD_INDEX       = 5
OVL_ALL_LOCKED      = 6
OVL_NO_MEMORY       = 7
OVL_BAD_ARGUMENT    = 8
OVL_BAD_PATH        = 9
OVL_NO_FILE         = 10
OVL_TOO_LARGE       = 11
OVL_TOO_MANY_FILES  = 12
OVL_FILE_IN_USE     = 13
OVL_STALE_PAGES     = 14

        .global _ovl_data_error, _ovl_data_oserror, _ovl_data_message
        .global _ovl_data_pool, _ovl_data_flush, _ovl_lock, _ovl_unlock
        .global _ovl_array_open, _ovl_array_ref, _ovl_array_flush
        .global _ovl_array_close, _ovl_array_abandon
        .global _ovl_array_read, _ovl_array_write, _ovl_array_fill, _ovl_array_copy
        .global _ovl_record_file, _ovl_record_new, _ovl_record_ref, _ovl_record_free
        .global _ovl_record_mark, _ovl_record_release
        .global _ovl_far_size, _ovl_far_ref, _ovl_far_copy, _ovl_far_print, _ovl_far_print_from
        .global _setheaptop, _getheaptop

; What is assembled from here to OVL_FAR_END is the far item `name`, the same name as in C.
.macro OVL_FAR_BEGIN name
        .pushseg
        .segment "OVLFAR"
        .export .ident(.concat("_", .string(name)))
.ident(.concat("_", .string(name))):
.endmacro

.macro OVL_FAR_END
        .popseg
.endmacro

; Load A/X with an item's far reference.
.macro OVL_FAR_LOAD name
        .import .ident(.concat("_ovl_far__", .string(name)))
        lda #<.ident(.concat("_ovl_far__", .string(name)))
        ldx #>.ident(.concat("_ovl_far__", .string(name)))
.endmacro

; Assemble an item's far reference, as in a table.
.macro OVL_FAR_WORD name
        .import .ident(.concat("_ovl_far__", .string(name)))
        .word .ident(.concat("_ovl_far__", .string(name)))
.endmacro

.endif
