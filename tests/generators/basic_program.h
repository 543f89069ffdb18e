// Seeded Applesoft programs that end by themselves, for comparing the compiler with the ROM.
#pragma once

#include "generators/basic_grammar.h"

// The listing. The seed also picks which of the `allowed` features it uses.
char *basic_program_generate(unsigned seed, unsigned allowed);
// Keys for its INPUT and GET statements.
char *basic_program_keys(unsigned seed);

// A listing of at least `size` bytes of text that visits every line, and what it prints.
char *basic_program_large(size_t size, char **output);
