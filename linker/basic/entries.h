// Lines at which a program can be started, by `RUN NAME,@100` or `CHAIN NAME,@100`.
#pragma once

#include "basic/parser.h"

// Fills in Program.entries and Program.start, from the given line numbers (unsigned; may be NULL)
// and from the commands by which the program starts itself. Warns of those that start others.
void compile_entries(Parser *parser, const char *name, const GArray *given);
