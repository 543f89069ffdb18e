// Turns a compiled program into an object for the linker.
#pragma once

#include "basic/slots.h"
#include "object/build.h"

typedef struct {
    Object *object;
    unsigned code_size;     // of the routines, DATA, functions and constants
    unsigned movable_size;  // of the routines and DATA
    unsigned largest_piece; // among those
} Assembly;

// A routine is named "line_N" after its first line, and a run of DATA "data_N". Neither passes
// `routine_limit` bytes unless it is a single line.
Assembly assemble_program(const Program *program, const Slots *slots, unsigned routine_limit);
