// Runs the programs of cc65.
#pragma once

#include "support/diag.h"

// Runs argv[0] from the PATH, in `folder` if given, and passes its messages on.
// Returns what it printed on standard output, or NULL if it failed.
char *tool_run(const char *folder, const char *const *argv, Diagnostics *diag);
