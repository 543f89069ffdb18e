// Builds tests/programs/swaps, for the benchmark and for the tests of its figures.
#pragma once

#include "programs/swaps/swaps.h"

// Leaves "code", real compiler output, and the two files that cc65's way of swapping reads.
#define SWAPS_PREPARE                                                                              \
    "cp \"$SRC\"/tests/programs/swaps/* . && mkdir -p toolbox && "                                 \
    "cp \"$SRC\"/samples/toolbox/*.[ch] toolbox && ovl65 link -O -o toolbox/T --disk t.po "        \
    "--device disk --disk-size 800K toolbox/*.c && "                                               \
    "ovl65 disk extract t.po --plain T.000 && mv T.000 code && "                                   \
    "head -c 8192 code >SWAPS.OV1 && head -c 16384 code | tail -c 8192 >SWAPS.OV2"

// To be followed by more options; makes swaps.po.
#define SWAPS_LINK                                                                                 \
    "ovl65 link -O -o SWAPS --disk swaps.po --disk-size 140K --add SWAPS.OV1 --add SWAPS.OV2 "     \
    "swaps.c overlays.s "
