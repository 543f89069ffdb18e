// Seeded random Applesoft programs that work their arrays hard and print what they find.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

// With `virtual_arrays` the program installs the patch, makes most of its arrays virtual, and
// flushes, redeclares and uses ProDOS along the way. Without, it is the same program for a stock
// machine. Their output agrees from the line "START" on. Each INPUT wants one number.
char *array_program_generate(uint32_t seed, bool virtual_arrays);
