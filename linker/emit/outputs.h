// A link's files on the host. They replace the old ones only once all of them have been written.
#pragma once

#include "support/diag.h"

// The folder of AppleWin's symbol files is NAME and this.
#define SYMBOLS_FOLDER_SUFFIX ".symbols"

typedef struct {
    GPtrArray *paths; // where the staged files are to go
} Outputs;

// Writes the file under a temporary name beside its place.
bool outputs_stage(Outputs *outputs, const char *path, const void *data, size_t size,
                   Diagnostics *diag);
// Puts them all in place, and removes what an earlier link of DIR/NAME left that this one lacks.
bool outputs_commit(Outputs *outputs, const char *program, Diagnostics *diag);
// Removes whatever is still staged, and the folder of symbols if that leaves it empty.
void outputs_clear(Outputs *outputs, const char *program);
