#include "support/number.h"

#include <glib.h>
#include <string.h>

bool number_parse(const char *text, uint64_t limit, uint64_t *value)
{
    size_t prefix = text[0] == '$' ? 1 : g_ascii_strncasecmp(text, "0x", 2) == 0 ? 2 : 0;
    g_autofree char *digits = g_ascii_strup(text + prefix, -1);
    uint64_t scale = g_str_has_suffix(digits, "K")   ? 1024
                     : g_str_has_suffix(digits, "M") ? 1024 * 1024
                                                     : 1;
    if (scale > 1)
        digits[strlen(digits) - 1] = '\0';
    guint64 count = 0;
    if (!g_ascii_string_to_unsigned(digits, prefix ? 16 : 10, 0, limit / scale, &count, NULL))
        return false;
    *value = count * scale;
    return true;
}
