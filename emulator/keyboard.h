// The keyboard, and the judgement of when a program is waiting for it.
#pragma once

#include "emulator/probe.h"

#include <glib.h>

enum {
    KEYBOARD_DATA = 0xC000,
    KEYBOARD_STROBE = 0xC010,
};

typedef struct {
    uint8_t latch; // bit 7 is set until the program takes the key
    uint16_t poll_pc;
    uint64_t poll_cycle;
    uint8_t poll_seed;
    uint64_t tight_since;
    uint64_t sample_cycle; // 0 before the first sample
    guint32 sample;
} Keyboard;

// Call at each read of KEYBOARD_DATA that finds no key.
bool keyboard_is_awaited(Keyboard *keyboard, const Probe *probe);
// The program has shown that it is at work, by printing or by taking a key.
void keyboard_note_progress(Keyboard *keyboard);
// Whether the instruction at pc only looks for Ctrl-C, as Applesoft does before each statement.
bool keyboard_is_break_check(const Probe *probe);
