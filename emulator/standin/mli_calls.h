// What the files that serve MLI calls share. Every call returns its error code.
#pragma once

#include "emulator/standin/mli.h"

enum {
    MLI_BAD_CALL = 0x01,
    MLI_BAD_COUNT = 0x04,
    MLI_HANDLERS_FULL = 0x25,
    MLI_TOO_MANY_FILES = 0x42,
    MLI_BAD_REFERENCE = 0x43,
    MLI_FILE_OPEN = 0x50,
    MLI_BAD_PARAMETER = 0x53,
    MLI_BAD_BUFFER = 0x56,
};

// A little-endian field of the parameter list.
uint32_t mli_get(const Mli *mli, unsigned offset, unsigned size);
void mli_put(Mli *mli, unsigned offset, unsigned size, uint32_t value);
// Whether the system bit map leaves these bytes free.
bool mli_memory_is_free(const Mli *mli, unsigned address, unsigned size);
void mli_store(Mli *mli, unsigned address, const void *bytes, size_t size);
// Accounts for one block: its time, its place in the statistics, and any fault.
uint8_t mli_use_disk(Mli *mli, unsigned drive, BlockCommand command);

typedef struct {
    Volume *volume;
    unsigned drive;
    char text[2 * PRODOS_MAX_PATH + 2]; // in full, without a final slash
} MliPath;

// Reads the path that the parameter list points to, and looks up its entry.
uint8_t mli_find(Mli *mli, MliPath *path, VolumeEntry *entry);
bool mli_is_open(const Mli *mli, const Volume *volume, const VolumeEntry *entry);

typedef uint8_t MliCall(Mli *mli);
MliCall mli_create, mli_destroy, mli_rename, mli_set_file_info, mli_get_file_info, mli_on_line,
    mli_set_prefix, mli_get_prefix;
MliCall mli_open, mli_newline, mli_read, mli_write, mli_close, mli_flush, mli_set_mark,
    mli_get_mark, mli_set_eof, mli_get_eof, mli_set_buf, mli_get_buf;
