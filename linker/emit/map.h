// NAME.map: where everything is, and why.
#pragma once

#include "emit/linked.h"

// `heap_use` is what to call the free memory.
GString *map_describe(const Linked *linked, const char *name, const char *heap_use);
