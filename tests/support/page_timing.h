// Builds tests/programs/pages/timing.c and reads its marks, for the tests and the benchmark.
#pragma once

#include "programs/pages/timing.h"
#include "support/shell.h"

#include <jansson.h>

// Makes the floppy image timing.po, with the program and its files.
bool page_timing_build(Shell *shell);
// What the program prints after its sums.
char *page_timing_sum(void);
// The most cycles that a hit of this kind took beyond the bare call; 0 if there was none.
json_int_t page_timing_worst_hit(const json_t *stats, int kind);
// The bytes of code in members of core.lib, named as for ar65; 0 on failure.
unsigned long page_code_size(Shell *shell, const char *members);
