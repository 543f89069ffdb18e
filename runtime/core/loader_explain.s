; ovl_explain for a program without checksums or pins.

ALL_FAULTS = 0
        .include "core/loader_explain.inc"
        .export ovl_explain_plain := explain
