#include "emulator/screen.h"

char screen_character(uint8_t code, bool alt_charset)
{
    bool flashing = code >= 0x40 && code < 0x80 && !alt_charset;
    int character = code & (flashing ? 0x3F : 0x7F);
    if (character == 0x7F)
        return '#';
    return (char)(character < ' ' ? character + '@' : character);
}

char screen_shown_character(const Screen *screen, uint8_t code)
{
    return screen_character(screen->model == MODEL_II_PLUS ? code & 0x3F : code,
                            screen->switches->alt_charset);
}

unsigned screen_columns(const Screen *screen)
{
    return screen->switches->columns80 ? 80 : 40;
}

bool screen_row_is_text(const Screen *screen, unsigned row)
{
    return screen->switches->text || (screen->switches->mixed && row >= 20);
}

uint8_t screen_code(const Screen *screen, unsigned row, unsigned column)
{
    const Switches *on = screen->switches;
    unsigned base = (on->page2 && !on->store80 ? 0x800 : 0x400) + row % 8 * 0x80 + row / 8 * 40;
    if (on->columns80 && screen_row_is_text(screen, row))
        return (column & 1 ? screen->main : screen->aux)[base + column / 2];
    return screen->main[base + column];
}

char *screen_text(const Screen *screen)
{
    GString *text = g_string_new(NULL);
    for (unsigned row = 0; row < SCREEN_ROWS; row++) {
        char line[SCREEN_MAX_COLUMNS + 1] = "";
        unsigned columns = screen_row_is_text(screen, row) ? screen_columns(screen) : 0;
        for (unsigned column = 0; column < columns; column++)
            line[column] = screen_shown_character(screen, screen_code(screen, row, column));
        g_string_append_printf(text, "%s\n", g_strchomp(line));
    }
    return g_string_free(text, false);
}
