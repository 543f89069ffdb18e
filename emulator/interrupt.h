// Ctrl-C and kill, for a run that has a terminal to restore or a MAME to end.
#pragma once

#include <stdbool.h>

// From now on these signals only set a flag, and break off a blocked read.
void interrupt_catch(void);
bool interrupt_came(void);
