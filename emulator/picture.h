// The screen as dots: text, lo-res and hi-res, in the Apple's sixteen colours.
#pragma once

#include "emulator/screen.h"

enum {
    PICTURE_WIDTH = 560,
    PICTURE_HEIGHT = 192,
    PICTURE_COLOURS = 16,
};

typedef struct {
    uint8_t dots[PICTURE_HEIGHT][PICTURE_WIDTH]; // lo-res colour numbers
} Picture;

extern const uint8_t picture_palette[PICTURE_COLOURS][3];

// `character_rom` is the model's, or NULL for our own glyphs.
void picture_draw(Picture *picture, const Screen *screen, GBytes *character_rom);
// Uses the registered character ROM if there is one. Lines are doubled, as on a monitor.
bool picture_save_png(const Screen *screen, const char *path, Diagnostics *diag);
