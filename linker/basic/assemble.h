// Turns a compiled program into an object for the linker.
#pragma once

#include "basic/slots.h"
#include "object/build.h"

// A routine is named "line_N" after its first line, and a run of DATA "data_N". Neither passes
// `routine_limit` bytes unless it is a single line.
Object *assemble_program(const Program *program, const Slots *slots, unsigned routine_limit,
                         bool overlaid);
