// Follows the program through the built-in machine, a jump at a time.
//
// An address cannot say which unit was meant, but the way there can: a stub belongs to one unit,
// and a return belongs to the unit that made the call. So each call is noted beside the stack,
// and each arrival in an area is checked against the unit that it was meant for.
#pragma once

#include "emulator/machine.h"
#include "emulator/tracker/recorder.h"
#include "emulator/tracker/tracker.h"

// Live while the stack still holds its return address.
typedef struct {
    uint16_t pushed;
    uint16_t address; // of the call, or of the instruction that was interrupted
    uint8_t unit;
    bool ours; // the program's, rather than the firmware's
} Frame;

typedef struct {
    UnitAddress place;
    uint8_t stack;
} Gosub;

typedef struct {
    Tracker *tracker;
    Machine *machine;
    Recorder *recorder;       // may be NULL
    Frame frames[PAGE_BYTES]; // by the place of the return address on the stack
    Gosub gosubs[PAGE_BYTES];
    unsigned gosub_count;
    uint64_t counted;       // the cycle up to which owners have been charged
    uint64_t while_loading; // the cycles that went to no owner for that reason
    bool replaced;          // by another program, so there is nothing to check
    unsigned missing_unit;  // whose code the processor has tried to fetch
} Flow;

Flow *flow_attach(Machine *machine, Tracker *tracker, Recorder *recorder);
