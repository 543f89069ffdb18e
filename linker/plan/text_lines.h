// The shape that plans and profiles share: a first line with a version, then lines of words.
#pragma once

#include "support/diag.h"

typedef struct {
    const char *path;
    char *text; // a copy, cut up as it is read
    char *rest;
    unsigned number;  // of the current line
    GPtrArray *words; // of the current line, without its comment
    Diagnostics *diag;
} TextLines;

// Reads the line "ovl65 KIND VERSION".
bool text_lines_open(TextLines *lines, const char *text, const char *path, const char *kind,
                     unsigned version, Diagnostics *diag);
// Goes on to the next line that has words. False at the end.
bool text_lines_next(TextLines *lines);
// Whether the line has this keyword first, in either case.
bool text_lines_begins(const TextLines *lines, const char *keyword);
// Returns false.
bool text_lines_error(const TextLines *lines, const char *format, ...) G_GNUC_PRINTF(2, 3);
void text_lines_clear(TextLines *lines);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TextLines, text_lines_clear)

static inline const char *text_lines_word(const TextLines *lines, unsigned index)
{
    return g_ptr_array_index(lines->words, index);
}
