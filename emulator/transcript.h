// The text that a program prints, as lines: the screen's width and scrolling leave no trace.
#pragma once

#include "emulator/probe.h"

#include <glib.h>
#include <stdio.h>

typedef struct {
    GString *text;
    FILE *stream; // gets each line as it is finished, if set
    size_t streamed;
    unsigned column, row; // where the next character of this line is expected
    bool wrapped;         // the next character may be on any row
    bool conio_wrapping;  // and cputc has yet to move down
    bool folded;          // the character on its way through COUT was in lower case
    bool opened;          // past the place of BASIC.SYSTEM's first prompt
    int echo;             // a character to leave out if it comes next, or 0
    uint64_t last_write;
} Transcript;

void transcript_watch(const Probe *probe);
// Whether this pc with this A can never matter to the transcript, though it is watched.
bool transcript_ignores(const Registers *registers);
void transcript_on_execute(Transcript *transcript, const Probe *probe);
void transcript_on_write(Transcript *transcript, const Probe *probe, uint16_t address);
// Sends the unfinished line to the stream, too.
void transcript_flush(Transcript *transcript);
