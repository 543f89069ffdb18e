// Seeded Applesoft programs that end by themselves, for comparing the compiler with the ROM.
#pragma once

#include "emulator/run.h"
#include "generators/basic_grammar.h"

// The listing. The seed also picks which of the `allowed` features it uses.
char *basic_program_generate(unsigned seed, unsigned allowed);
// Keys for its INPUT and GET statements.
char *basic_program_keys(unsigned seed);

// For the interpreted run. About one random program in fifty meets one of two faults of the ROM
// that depend on where variables lie in memory; this mends them as they are about to strike.
RunWatcher basic_rom_mender(void);

// A listing of at least `size` bytes of text that visits every line, and what it prints.
char *basic_program_large(size_t size, char **output);
