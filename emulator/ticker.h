// A periodic interrupt for tests, in slot 4. It is silent until the program starts it.
#pragma once

#include "emulator/machine.h"

enum {
    TICKER_CONTROL = 0xC0C1,     // write nonzero to start, 0 to stop
    TICKER_ACKNOWLEDGE = 0xC0C2, // read: bit 7 tells whether a tick was waiting, and it is cleared
};

typedef struct {
    uint64_t period; // in cycles
    bool running;
    uint64_t due;
    uint64_t raised;
    uint64_t lost; // came while the one before was still waiting
} Ticker;

void ticker_attach(Ticker *ticker, Machine *machine, uint64_t period);
// Raises the ticks that are due, and returns the cycle at which to call again.
uint64_t ticker_update(Ticker *ticker, Machine *machine);
