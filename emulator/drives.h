// The disks in the built-in machine's drives, with the faults that a test asks for.
#pragma once

#include "disk/volume.h"

enum {
    MAX_DRIVES = 6, // two each in slots 7, 6 and 5
    FIRST_DRIVE_SLOT = 7,
    // With ProDOS's own work, a block takes as long as on a CFFA card.
    DRIVE_BLOCK_CYCLES = 7373,
};

// The values are the commands of a ProDOS block driver.
typedef enum {
    BLOCK_STATUS = 0,
    BLOCK_READ = 1,
    BLOCK_WRITE = 2,
} BlockCommand;

enum {
    DRIVE_IO_ERROR = 0x27,
    DRIVE_ABSENT = 0x28,
    DRIVE_WRITE_PROTECTED = 0x2B,
    DRIVE_EMPTY = 0x2F,
};

typedef struct {
    Volume *volume; // not owned; NULL while the drive is empty
    bool write_protected;
} Disk;

// Zero-initialised, it never strikes.
typedef struct {
    bool on_reads, on_writes;
    uint64_t number; // of the block operation, among those kinds, from 1
    bool lasting;    // every later one fails too
    uint8_t error;
} DiskFault;

typedef struct {
    Disk disks[MAX_DRIVES];
    unsigned count;
    DiskFault fault;
    bool counting; // off while ProDOS boots
    uint64_t blocks_read, blocks_written, faults_struck;
} Drives;

// Accounts for one operation and returns its ProDOS error, or 0 if it may go ahead.
uint8_t drives_admit(Drives *drives, unsigned drive, BlockCommand command);

// ProDOS's unit numbers. A unit that is no drive of ours gives MAX_DRIVES or more.
uint8_t drive_unit(unsigned drive);
unsigned drive_of_unit(uint8_t unit);
