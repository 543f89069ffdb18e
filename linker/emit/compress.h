// Packs a unit so that the 6502 can unpack it in place, with no spare byte.
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct {
    GBytes *bytes;   // what the group file holds
    unsigned saved;  // how many bytes shorter that is than the unit; 0 if it is the unit itself
    unsigned cycles; // about how long unpacking takes
} PackedUnit;

// `unit` ends with its two-byte stamp, and so do the packed bytes. The caller frees them.
PackedUnit compress_unit(const uint8_t *unit, size_t size);
