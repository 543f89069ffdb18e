// How a C or assembly program starts: the start-up code in its root, and the files that load it.
#pragma once

#include "emit/loader.h"

// Adds what a cc65 program needs around the loader, to resolved inputs that include the "cc65"
// runtime. Call it before loader_add.
bool launcher_add_startup(Inputs *inputs, const LoaderRequest *request, Diagnostics *diag);
// Appends NAME.SYSTEM and the root file NAME to a list of ProdosFiles. The root must be final.
bool launcher_add_files(const Linked *linked, const char *name, GPtrArray *files,
                        Diagnostics *diag);
