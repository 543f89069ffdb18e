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

; paged_install.s
.global paged_install, paged_free_buffers, paged_vacate_buffer
.global paged_open, paged_call, paged_close, paged_arguments, paged_raise
; paged_memory.s
.global paged_need_patch
; paged_scratch.s
.global paged_page_out, paged_first_array, paged_next_array, paged_size
