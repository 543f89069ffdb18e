// The part of a run's statistics that is about the program's units.
#pragma once

#include "emulator/tracker/flow.h"

// `flow` is NULL on MAME, which counts the loads but not the cycles between them.
json_t *load_stats(const Tracker *tracker, const Flow *flow);
