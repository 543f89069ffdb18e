// Our own firmware, for a computer without Apple's: a monitor (runtime/standin) and an MLI that
// the host serves from the disks.
#pragma once

#include "emulator/standin/mli.h"

typedef struct {
    Mli mli;
    uint8_t error;
    uint64_t busy_until;
    Switches saved[4]; // for an interrupt within the 80-column firmware, and so on
    unsigned saved_count;
} Standin;

GBytes *standin_rom(MachineModel model, Diagnostics *diag);
// Does what ProDOS does at boot, up to loading the first .SYSTEM file.
bool standin_boot(Standin *standin, Machine *machine, Drives *drives, Diagnostics *diag);
// Explains a failure that came of calling a routine which only Apple's ROM has.
void standin_explain(Machine *machine);
