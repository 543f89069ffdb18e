; ovl_explain for a program with checksums or pins.

ALL_FAULTS = 1
        .include "core/loader_explain.inc"
        .export ovl_explain_all := explain
