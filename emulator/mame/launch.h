// Starting MAME: its ROM folder, its disk files and its command line.
#pragma once

#include "emulator/run.h"
#include "support/files.h"

#include <gio/gio.h>

typedef struct {
    ScratchDir *folder; // MAME's working folder
    GSubprocess *process;
    FILE *requests;
    FILE *reports;
    GPtrArray *volumes; // every disk of the run; number N is the file diskN
    bool floppy;
} MameProcess;

// The path of the program: $OVL65_MAME, or mame on the PATH or in /usr/games. NULL if absent.
char *mame_find(void);

bool mame_launch(MameProcess *mame, const RunOptions *options, Diagnostics *diag);
// Waits for MAME to end, and copies its disk files back into the volumes.
bool mame_wait(MameProcess *mame, Diagnostics *diag);
// Adds what MAME printed as notes.
void mame_note_log(const MameProcess *mame, Diagnostics *diag);
void mame_clear(MameProcess *mame);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MameProcess, mame_clear)
