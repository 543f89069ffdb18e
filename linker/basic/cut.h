// Divides a program into routines: runs of lines that move as one.
#pragma once

#include "basic/slots.h"

// The index of each routine's first line (unsigned). No routine passes `limit` bytes unless it is
// a single line.
GArray *cut_routines(const Program *program, const Slots *slots, unsigned limit);
// False if the instruction never leads to the one after it.
bool instruction_continues(const Instruction *instruction);
