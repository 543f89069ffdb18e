// Says where a program stopped, and how it got there.
#pragma once

#include "emulator/tracker/flow.h"

// Adds the routine to a message that ends with the address, and appends notes (owned strings).
// `flow` is NULL on MAME, where the calls are guessed from the stack.
void explain_failure(const Tracker *tracker, const Flow *flow, GString *message, GPtrArray *notes);
