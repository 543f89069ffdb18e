// The loader's tables, which runtime/core/loader.inc describes.
#pragma once

#include "emit/loader.h"

// A unit as its group file holds it.
typedef struct {
    GBytes *bytes;
    unsigned saved; // by packing
    unsigned file;  // NAME.000 is 0
    unsigned mark;
} StoredUnit;

void loader_tables_estimate(const Inputs *inputs, const LoaderRequest *request, PlanOptions *plan);
// `units` is indexed by unit number.
void loader_tables_fill(Linked *linked, const LoaderRequest *request, const StoredUnit *units,
                        unsigned link_id);
