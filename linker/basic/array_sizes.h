// How much memory a program's DIM statements ask for.
#pragma once

#include "basic/program.h"

// Sets array_bytes, implicit_bytes, string_elements and has_computed_dim.
void measure_arrays(Program *program);
