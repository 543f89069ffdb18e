// Sources, through cl65.
#pragma once

#include "support/diag.h"

typedef struct {
    const char *target;
    const char *optimize; // what follows -O; NULL for none
    bool static_locals;
    GStrv include_folders;
    GStrv macros;    // NAME or NAME=VALUE
    GStrv passed_on; // to cl65, as they are
} CompileOptions;

// Replaces each .c and .s among `paths` by an object in `folder`. These always have debug
// information, which does not change the code and lets the linker cut exactly.
bool compile_sources(GStrv paths, const CompileOptions *options, const char *folder,
                     Diagnostics *diag);
// Where cl65 has its libraries.
char *cc65_library_folder(Diagnostics *diag);
