// Our own character shapes, for when no character ROM is registered.
#pragma once

#include <stdint.h>

enum {
    GLYPH_WIDTH = 7,
    GLYPH_HEIGHT = 8,
};

// One line of an ASCII character from ' ' to DEL, with the leftmost dot in bit 0.
uint8_t glyph_line(uint8_t character, unsigned line);
