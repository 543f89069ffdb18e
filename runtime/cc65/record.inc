; The swap file of paged records. It is scratch, so its layout carries no version.
;
; A page is 32 granules of 16 bytes, and a handle is a granule's number in the file. The first
; granule of a page holds two bit maps: the granules in use, and those that begin a record.
; The first pages of the file hold a byte for each page, the size of its largest hole. That is
; only a hint: the bit maps decide.

        .include "cc65/data.inc"

GRANULE             = 16
PAGE_GRANULES       = PAGE_SIZE / GRANULE
SWAP_PAGES          = $10000 / PAGE_GRANULES
FIRST_RECORD_PAGE   = SWAP_PAGES / PAGE_SIZE
USED_MAP            = 0
START_MAP           = PAGE_GRANULES / 8

        .assert OVL_RECORD_LIMIT = PAGE_SIZE - GRANULE, error

maps    = ptr1                  ; the page in hand
granule = tmp2
wanted  = tmp3                  ; granules

        .global record_file, record_top, record_floor, record_hole_hook, record_largest_hole
        .global record_find, record_get, record_fit, record_test, record_flip
