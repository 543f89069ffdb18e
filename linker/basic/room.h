// Divides memory between a compiled program, its variables, and what it keeps for itself.
#pragma once

#include "basic/slots.h"
#include "plan/memory.h"

// Adds to the user's reserved ranges and sets the rest of the map. The heap is the room for
// variables, which ends at ram.end; unless `heap_given`, its size is estimated from the listing.
// Warns of addresses that the program uses and nothing keeps free.
bool room_divide(const Program *program, const Slots *slots, unsigned code_size, bool heap_given,
                 MemoryMap *memory, Diagnostics *diag);
// The page to which HIMEM must be lowered before the program starts, so that variables and
// BASIC.SYSTEM's buffer stay under what the user has reserved.
unsigned room_top_page(const Program *program, const MemoryMap *memory);
