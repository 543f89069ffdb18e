; Declared overlays and control of the overlay loader, for ca65. ovl65.h describes each call;
; a function or a handler is passed in A/X.

.ifndef OVL_FAULT_STALE

        .include "ovl65_data.inc"

OVL_FAULT_STALE     = $10
OVL_FAULT_DAMAGED   = $11
OVL_FAULT_PINNED    = $12
OVL_FAULT_IO        = $27
OVL_FAULT_NO_VOLUME = $45
OVL_FAULT_MISSING   = $46
OVL_FAULT_SHORT     = $4C

        .global _ovl_preload, _ovl_pin, _ovl_unpin, _ovl_loads, _ovl_disk_loads
        .global _ovl_on_error, _ovl_file

; For a program without cc65's start-up code. Call ovl_start first, if overlays are to be kept in
; auxiliary memory, and ovl_stop before quitting. They clobber A, X, Y and $3A-$3F.
        .global ovl_start, ovl_stop

ovl_blocks .set 0

; What is assembled from here to OVERLAY_END is one group, in which each .proc or exported label
; begins a routine.
.macro OVERLAY_BEGIN
        ::ovl_blocks .set ::ovl_blocks + 1
        .pushseg
        .segment .sprintf("OVLGROUP%d", ::ovl_blocks)
.endmacro

.macro OVERLAY_END
        .popseg
.endmacro

.endif
