// Seeded C programs of any size that print the same under cc65 and under the host's compiler.
#pragma once

#include "support/files.h"

typedef struct {
    guint32 seed;
    unsigned code_size; // bytes of 6502 code to aim for, under cc65 -O
    unsigned routines;  // comparators, handlers and the like come on top: about a third more
    unsigned rounds;    // how often the program visits each of its parts
} CProgramSpec;

// Writes main.c, program.h and part000.c, part001.c, ... into the folder. The program reads no
// input, and prints only characters that every Apple II can show.
bool c_program_write(const CProgramSpec *spec, const char *folder, Diagnostics *diag);
