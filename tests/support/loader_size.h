// How many bytes the loader and the code have in a linked program.
#pragma once

#include "support/shell.h"

// Links tests/programs/loader/parts.c as PARTS, with the options that follow.
#define LINK_PARTS "ovl65 link -O -o PARTS \"$SRC/tests/programs/loader/parts.c\" "
#define SPEED_AND_CONTROL "-D RECURSION -D CONTROL --compress"

// All of ovl65's runtime but the ProDOS buffer and the start-up code, whose place is reused.
unsigned loader_size(const Shell *shell, const char *program);

typedef struct {
    unsigned bytes;
    unsigned routines;
} CodeSize;

// The program's own and the C library's.
CodeSize code_size(const Shell *shell, const char *program);
