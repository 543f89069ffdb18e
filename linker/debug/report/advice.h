// The few changes that would save a run the most reloading.
#pragma once

#include "debug/report/costs.h"

typedef struct {
    char *change;
    char *evidence;
    uint64_t cycles; // of the reloads that it addresses: the most that it can save
} Advice;

// An array of Advice, the best first. It is empty if reloads cost the run next to nothing.
GArray *advice_for(const Layout *layout, const Costs *costs);
