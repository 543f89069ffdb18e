// The card's driver writes to its first I/O address, and the host then moves the whole block. The
// driver spends the transfer's time in a loop, so that interrupts arrive as they would.
#include "emulator/block_card.h"

#include <string.h>

enum {
    DRIVER_COMMAND = 0x42,
    DRIVER_UNIT = 0x43,
    DRIVER_BUFFER = 0x44,
    DRIVER_BLOCK = 0x46,
    DRIVER_OFFSET = 0x24,
    DELAY_STEP_CYCLES = 101,
};

static void install_rom(Machine *machine, unsigned slot, unsigned drive_count)
{
    uint8_t unit = (uint8_t)(slot << 4);
    uint8_t io = 0x80 | unit;
    uint8_t page = (uint8_t)(0xC0 | slot);
    // clang-format off
    const uint8_t code[] = {
        0xA2, 0x20, 0xA0, 0x00, 0xA2, 0x03, 0xA2, 0x3C, // the signature of a disk controller
        0xA9, BLOCK_READ, 0x85, DRIVER_COMMAND,         // boot: read block 0 to $0800
        0xA9, unit, 0x85, DRIVER_UNIT,
        0xA9, 0x08, 0x85, DRIVER_BUFFER + 1,
        0x84, DRIVER_BUFFER, 0x84, DRIVER_BLOCK, 0x84, DRIVER_BLOCK + 1,
        0x20, DRIVER_OFFSET, page,
        0xA2, unit, 0x4C, 0x01, 0x08, 0x00, 0x00,       // and run it
        0x8D, io, 0xC0,                                 // driver: sta start
        0xAC, io | 3, 0xC0, 0xF0, 0x08,                 // ldy steps, beq done
        0xA2, 19, 0xCA, 0xD0, 0xFD, 0x88, 0xD0, 0xF8,   // DELAY_STEP_CYCLES each
        0xAE, io | 1, 0xC0, 0xAC, io | 2, 0xC0,         // done: ldx, ldy block count
        0xAD, io, 0xC0, 0xC9, 0x01, 0x09, 0x00, 0x60,   // lda error, set C and Z, rts
    };
    // clang-format on
    uint8_t *rom = machine->memory.slot_roms[slot];
    memcpy(rom, code, sizeof code);
    rom[0xFE] = (uint8_t)(0xC7 | (drive_count - 1) << 4); // removable; status, read and write
    rom[0xFF] = DRIVER_OFFSET;
}

void block_card_spoil_scratch(Machine *machine)
{
    for (uint16_t address = 0x3A; address <= 0x3F; address++)
        machine_poke(machine, address, (uint8_t)(0xA5 ^ address));
}

uint8_t block_card_transfer(Machine *machine, const Volume *volume, BlockCommand command,
                            unsigned number, uint16_t address)
{
    uint8_t *block = volume_block(volume, number);
    if (!block)
        return DRIVE_IO_ERROR;
    for (unsigned i = 0; i < PRODOS_BLOCK_SIZE; i++, address++) {
        if (command == BLOCK_READ)
            machine_poke(machine, address, block[i]);
        else
            block[i] = machine_peek(machine, address);
    }
    return 0;
}

static void start(void *context, Machine *machine, G_GNUC_UNUSED uint16_t address,
                  G_GNUC_UNUSED uint8_t value)
{
    BlockCard *card = context;
    BlockCommand command = machine_peek(machine, DRIVER_COMMAND);
    unsigned drive = drive_of_unit(machine_peek(machine, DRIVER_UNIT));
    bool moves_data = command == BLOCK_READ || command == BLOCK_WRITE;
    uint8_t error = drives_admit(card->drives, drive, moves_data ? command : BLOCK_STATUS);
    const Volume *volume = drive < card->drives->count ? card->drives->disks[drive].volume : NULL;
    if (volume && !error && moves_data)
        error =
            block_card_transfer(machine, volume, command, machine_peek_word(machine, DRIVER_BLOCK),
                                machine_peek_word(machine, DRIVER_BUFFER));
    if (card->drives->counting)
        block_card_spoil_scratch(machine);
    unsigned blocks = volume ? volume->block_count : 0;
    card->results[0] = error;
    card->results[1] = (uint8_t)blocks;
    card->results[2] = (uint8_t)(blocks >> 8);
    card->results[3] = moves_data ? DRIVE_BLOCK_CYCLES / DELAY_STEP_CYCLES : 0;
}

static uint8_t read_result(void *context, G_GNUC_UNUSED Machine *machine, uint16_t address,
                           G_GNUC_UNUSED uint8_t value)
{
    return ((const BlockCard *)context)->results[address & 3];
}

void block_card_attach(BlockCard *card, Machine *machine, Drives *drives)
{
    card->drives = drives;
    unsigned observer =
        machine_observe(machine, (Observer){.read = read_result, .write = start, .context = card});
    for (unsigned drive = 0; drive < drives->count; drive += 2) {
        unsigned slot = drive_unit(drive) >> 4;
        unsigned io = 0xC080 | slot << 4;
        install_rom(machine, slot, MIN(drives->count - drive, 2));
        machine_watch(machine, observer, ACCESS_WRITE, io, io);
        machine_watch(machine, observer, ACCESS_READ, io, io + 3);
    }
}
