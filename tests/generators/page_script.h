// Random calls for tests/programs/pages/console.c, with the answers of a model in host memory.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    PAGE_SCRIPT_FILES = 4, // named F0, F1, ...
};

typedef struct {
    uint32_t seed;
    unsigned steps;
    unsigned pages; // in the pool
    unsigned buffers;
    bool repeatable; // leave out overlapping copies, which cannot be repeated after a failure
} PageScriptOptions;

typedef struct {
    GString *calls;   // one a line; the last is "quit", with changes still unwritten
    GString *answers; // one for each of the others
    GByteArray *files[PAGE_SCRIPT_FILES]; // as they are after the exit; NULL if never made
} PageScript;

PageScript *page_script_new(const PageScriptOptions *options);
void page_script_free(PageScript *script);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PageScript, page_script_free)
