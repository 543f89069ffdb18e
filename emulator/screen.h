// What the screen shows, worked out from a copy of memory.
#pragma once

#include "emulator/memory.h"
#include "support/diag.h"

enum {
    SCREEN_ROWS = 24,
    SCREEN_MAX_COLUMNS = 80,
    SCREEN_CHEQUER = 0xFF, // the IIe's cursor, which reads as '#'
};

// In both banks the language card's bank 1 is at $C000.
typedef struct {
    MachineModel model;
    const uint8_t *main;
    const uint8_t *aux;
    const Switches *switches;
} Screen;

// The ASCII character that a byte of text memory shows.
char screen_character(uint8_t code, bool alt_charset);
// The same on this screen: a ][+ has no lower case.
char screen_shown_character(const Screen *screen, uint8_t code);
unsigned screen_columns(const Screen *screen);
// Whether the row shows text, not graphics.
bool screen_row_is_text(const Screen *screen, unsigned row);
// A byte of the text or lo-res page on show.
uint8_t screen_code(const Screen *screen, unsigned row, unsigned column);
// 24 lines without trailing spaces. Rows of graphics are empty.
char *screen_text(const Screen *screen);
