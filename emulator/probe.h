// A view of a paused machine, built-in or MAME. What reads the console and types the keys works
// through this alone, so both machines give the same transcript.
#pragma once

#include "emulator/cpu.h"

#include <stddef.h>

typedef struct {
    const Registers *registers;
    // 256 bytes as the processor would read them, valid until the machine goes on. Not for $Cxxx.
    const uint8_t *(*page)(void *context, uint8_t page);
    // Asks to be told of one kind of access to an address.
    void (*watch)(void *context, unsigned access, uint16_t address);
    // Whether $0200-$BFFF is read from auxiliary memory.
    bool (*reads_aux)(void *context);
    void *context;
} Probe;

enum {
    ANY_BYTE = -1
};

uint8_t probe_byte(const Probe *probe, unsigned address);
uint16_t probe_word(const Probe *probe, unsigned address);
void probe_read(const Probe *probe, unsigned address, unsigned size, uint8_t *bytes);
// The word at `depth` bytes below the top of the hardware stack.
uint16_t probe_stack_word(const Probe *probe, unsigned depth);
bool probe_matches(const Probe *probe, unsigned address, const int *pattern, size_t length);

bool probe_has_basic_system(const Probe *probe);

#define PROBE_MATCHES(probe, address, ...)                                                         \
    probe_matches(probe, address, (const int[]){__VA_ARGS__},                                      \
                  sizeof((const int[]){__VA_ARGS__}) / sizeof(int))
