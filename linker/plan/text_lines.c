#include "plan/text_lines.h"

#include "support/number.h"

#include <string.h>

bool text_lines_next(TextLines *lines)
{
    g_ptr_array_set_size(lines->words, 0);
    while (lines->rest && lines->words->len == 0) {
        char *line = lines->rest;
        char *end = strchr(line, '\n');
        lines->rest = end ? end + 1 : NULL;
        lines->number++;
        line[strcspn(line, "#\n")] = '\0';
        char *place = NULL;
        for (char *word = strtok_r(line, " \t", &place); word; word = strtok_r(NULL, " \t", &place))
            g_ptr_array_add(lines->words, word);
    }
    return lines->words->len > 0;
}

bool text_lines_begins(const TextLines *lines, const char *keyword)
{
    return g_ascii_strcasecmp(text_lines_word(lines, 0), keyword) == 0;
}

bool text_lines_error(const TextLines *lines, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return diag_error(lines->diag, "%s:%u: %s", lines->path, lines->number, message);
}

bool text_lines_open(TextLines *lines, const char *text, const char *path, const char *kind,
                     unsigned version, Diagnostics *diag)
{
    // Composition also turns the no-break spaces of pasted text into plain ones.
    char *copy = g_utf8_normalize(text, -1, G_NORMALIZE_NFKC);
    *lines = (TextLines){path, copy, copy, 0, g_ptr_array_new(), diag};
    uint64_t found = 0;
    if (!text_lines_next(lines) || lines->words->len != 3 || !text_lines_begins(lines, "ovl65") ||
        g_ascii_strcasecmp(text_lines_word(lines, 1), kind) != 0 ||
        !number_parse(text_lines_word(lines, 2), UINT16_MAX, &found))
        return diag_error(diag, "%s is not a %s: it does not begin with 'ovl65 %s %u'", path, kind,
                          kind, version);
    return found == version ||
           text_lines_error(lines, "this ovl65 reads version %u of the %s format, not %u", version,
                            kind, (unsigned)found);
}

void text_lines_clear(TextLines *lines)
{
    g_clear_pointer(&lines->text, g_free);
    g_clear_pointer(&lines->words, g_ptr_array_unref);
}
