// What the fuzz targets share. A target aborts when a promise of its parser is broken.
#pragma once

#include "support/diag.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Diagnostics that start empty and print nothing.
static inline Diagnostics *fuzz_diagnostics(void)
{
    static Diagnostics diag;
    diag = (Diagnostics){.log = diag.log ? g_string_truncate(diag.log, 0) : g_string_new(NULL)};
    return &diag;
}

// Whatever is refused must be refused with a message.
static inline bool fuzz_accepted(bool accepted, const Diagnostics *diag)
{
    g_assert(accepted || diag->errors > 0);
    return accepted;
}

// The input as file_read_text could have given it, or NULL.
static inline char *fuzz_text(const uint8_t *data, size_t size)
{
    char *text = g_strndup(size ? (const char *)data : "", size);
    if (g_utf8_validate_len(text, size, NULL))
        return g_strdelimit(text, "\r", '\n');
    g_free(text);
    return NULL;
}
