// Memory that a reserved range cuts off from the heap, and that the root does not fill, is given to
// malloc at start-up. A program that calls setheaptop or getheaptop keeps a heap of one piece.
#pragma once

#include "emit/linked.h"

// Adds the start-up routine if the program could use it. Call it after inputs_resolve.
bool heap_sides_add(Inputs *inputs, const MemoryMap *memory, Diagnostics *diag);
// Whether malloc gets the rest of a region.
bool heap_sides_take(const Linked *linked, unsigned region);
// Fills in the routine's table, in the root.
void heap_sides_fill(const Linked *linked);
