#include "emulator/drives.h"

static bool fault_strikes(const Drives *drives, BlockCommand command)
{
    const DiskFault *fault = &drives->fault;
    if (!(command == BLOCK_READ ? fault->on_reads : fault->on_writes))
        return false;
    uint64_t number = (fault->on_reads ? drives->blocks_read : 0) +
                      (fault->on_writes ? drives->blocks_written : 0);
    return fault->lasting ? number >= fault->number : number == fault->number;
}

uint8_t drives_admit(Drives *drives, unsigned drive, BlockCommand command)
{
    if (drive >= drives->count)
        return DRIVE_ABSENT;
    const Disk *disk = &drives->disks[drive];
    if (!disk->volume)
        return DRIVE_EMPTY;
    if (command != BLOCK_READ && disk->write_protected)
        return DRIVE_WRITE_PROTECTED;
    if (command == BLOCK_STATUS || !drives->counting)
        return 0;
    ++*(command == BLOCK_READ ? &drives->blocks_read : &drives->blocks_written);
    if (!fault_strikes(drives, command))
        return 0;
    drives->faults_struck++;
    return drives->fault.error;
}

uint8_t drive_unit(unsigned drive)
{
    return (uint8_t)((drive & 1) << 7 | (FIRST_DRIVE_SLOT - drive / 2) << 4);
}

unsigned drive_of_unit(uint8_t unit)
{
    return (FIRST_DRIVE_SLOT - (unit >> 4 & 7u)) * 2 + (unit >> 7);
}
