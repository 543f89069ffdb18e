// ProDOS 8's machine language interface, served by the host under ProDOS's own rules.
#pragma once

#include "emulator/drives.h"
#include "emulator/machine.h"

enum {
    MLI_LAST_DEVICE = 0xBF30,
    MLI_BIT_MAP = 0xBF58,
    MLI_LEVEL = 0xBF94,
    MLI_PREFIX_FLAG = 0xBF9A,
    MLI_MAX_FILES = 8,
};

typedef struct {
    Volume *volume; // NULL while this slot is free
    unsigned drive;
    VolumeEntry entry;
    uint32_t mark;
    uint32_t held_block; // the one in ProDOS's buffer, which costs nothing to use again
    bool dirty;
    uint16_t buffer;
    uint8_t level;
    uint8_t newline_mask, newline;
} MliFile;

typedef struct {
    Machine *machine;
    Drives *drives;
    char prefix[PRODOS_MAX_PATH + 2]; // "/VOLUME/DIR/", or empty
    MliFile files[MLI_MAX_FILES];
    uint16_t parameters; // of the call being served
    uint64_t cycles;     // that it would take
} Mli;

// Returns the error code, or 0.
uint8_t mli_serve(Mli *mli, uint8_t call, uint16_t parameters);
