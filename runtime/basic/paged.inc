; Virtual arrays in compiled programs: what the paged_*.s modules share.
;
; The runtime has no page cache of its own. It uses the virtual-array patch, of which the root file
; ends with a copy, and installs that when it is first needed. An array that does not fit becomes
; a virtual array in a scratch file; bit 7 of the first character of its path says so.
;
; Routines clobber A, X, Y and the zero page that is free between statements, unless they say
; otherwise. Disk errors go to ONERR or the prompt.
.include "basic/runtime.inc"
.include "basic/image_format.inc"
.include "arrays/patch.inc"
.include "core/mli.inc"

SCRATCH_MARK = $80

; Out: Z set if the patch is installed. Clobbers: A
.macro test_patch
        lda CHRGET
        cmp #PATCHED_CHRGET
.endmacro

; What only paging itself runs is in this segment, so the linker may move it to a unit. The caller
; uses load_unit_of before, and paged_resume afterwards to bring back the program's own unit.
.macro movable
        .segment "OVLINTERPRETED"
.endmacro

.macro load_unit_of routine
        ldx #<.bank(routine)
        jsr paged_load_unit
.endmacro

; In pages of 256 bytes.
SPARE           = 6             ; for variables, strings and a file's buffer
LEAST_PATCH     = RESIDENT_PAGES + 1 + BUFFER_PAGES + 2 * DEFAULT_FRAMES

; paged_system.s
.global paged_load_unit, paged_resume, paged_raise, paged_raise_translated
.global paged_free_buffers, paged_vacate_buffer
.global paged_open, paged_call, paged_close, paged_arguments
; paged_install.s
.global paged_install
; paged_table.s
.global paged_first_array, paged_next_array, paged_entry_end, paged_header_end
.global paged_first_scratch, paged_next_scratch, paged_free_pages
; paged_memory.s
.global paged_need_patch, paged_size
; paged_scratch.s
.global paged_declare, paged_move_largest, paged_delete_all
