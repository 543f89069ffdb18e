// The Apple's screen and keyboard in the user's terminal.
#pragma once

#include "emulator/script.h"

#include <termios.h>

typedef struct {
    struct termios saved;
    char *rows[SCREEN_ROWS]; // as last sent
    gint64 next_frame;       // in monotonic microseconds
} Terminal;

enum {
    TERMINAL_FRAMES_PER_SECOND = 30
};

void terminal_open(Terminal *terminal);
// Shows the screen, then takes keys until the next frame is due. False if the user has left.
bool terminal_frame(Terminal *terminal, const Screen *screen, Script *script);
void terminal_close(Terminal *terminal);
