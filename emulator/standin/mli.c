// The table of calls, what they all need, and those that concern no file.
#include "emulator/standin/mli_calls.h"

#include "emulator/block_card.h"
#include "generated/standin_format.h"

enum {
    // Roughly what ProDOS itself spends.
    CALL_CYCLES = 600,
    BLOCK_CYCLES = DRIVE_BLOCK_CYCLES + 1200,
    GLOBAL_PAGE = 0xBF00,
};

uint32_t mli_get(const Mli *mli, unsigned offset, unsigned size)
{
    uint32_t value = 0;
    while (size--)
        value =
            value << 8 | machine_peek(mli->machine, (uint16_t)(mli->parameters + offset + size));
    return value;
}

void mli_put(Mli *mli, unsigned offset, unsigned size, uint32_t value)
{
    for (unsigned i = 0; i < size; i++, value >>= 8)
        machine_poke(mli->machine, (uint16_t)(mli->parameters + offset + i), (uint8_t)value);
}

bool mli_memory_is_free(const Mli *mli, unsigned address, unsigned size)
{
    if (address < 2 * PAGE_BYTES || address + size > GLOBAL_PAGE)
        return false;
    for (unsigned page = address >> 8; page <= (address + size - 1) >> 8; page++)
        if (machine_peek(mli->machine, (uint16_t)(MLI_BIT_MAP + page / 8)) & 0x80 >> page % 8)
            return false;
    return true;
}

void mli_store(Mli *mli, unsigned address, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        machine_poke(mli->machine, (uint16_t)(address + i), ((const uint8_t *)bytes)[i]);
}

uint8_t mli_use_disk(Mli *mli, unsigned drive, BlockCommand command)
{
    mli->cycles += command == BLOCK_STATUS ? 0 : BLOCK_CYCLES;
    block_card_spoil_scratch(mli->machine);
    if (drive < mli->drives->count)
        machine_poke(mli->machine, MLI_LAST_DEVICE, drive_unit(drive));
    return drives_admit(mli->drives, drive, command);
}

static uint8_t transfer_block(Mli *mli, BlockCommand command)
{
    unsigned drive = drive_of_unit((uint8_t)mli_get(mli, 1, 1));
    uint8_t error = mli_use_disk(mli, drive, command);
    if (error)
        return error;
    return block_card_transfer(mli->machine, mli->drives->disks[drive].volume, command,
                               mli_get(mli, 4, 2), (uint16_t)mli_get(mli, 2, 2));
}

static uint8_t read_block(Mli *mli)
{
    return transfer_block(mli, BLOCK_READ);
}

static uint8_t write_block(Mli *mli)
{
    return transfer_block(mli, BLOCK_WRITE);
}

static uint16_t handler_slot(unsigned number)
{
    return (uint16_t)(STANDIN_HANDLERS + 2 * (number - 1));
}

static uint8_t alloc_interrupt(Mli *mli)
{
    uint16_t handler = (uint16_t)mli_get(mli, 2, 2);
    if (handler < PAGE_BYTES)
        return MLI_BAD_PARAMETER;
    for (unsigned number = 1; number <= STANDIN_HANDLER_COUNT; number++) {
        if (machine_peek_word(mli->machine, handler_slot(number)) == 0) {
            machine_poke_word(mli->machine, handler_slot(number), handler);
            mli_put(mli, 1, 1, number);
            return 0;
        }
    }
    return MLI_HANDLERS_FULL;
}

static uint8_t dealloc_interrupt(Mli *mli)
{
    unsigned number = mli_get(mli, 1, 1);
    if (number < 1 || number > STANDIN_HANDLER_COUNT)
        return MLI_BAD_PARAMETER;
    machine_poke_word(mli->machine, handler_slot(number), 0);
    return 0;
}

uint8_t mli_serve(Mli *mli, uint8_t call, uint16_t parameters)
{
    enum {
        GET_TIME = 0x82
    };
    // QUIT ends the run before it gets here.
    static const struct {
        MliCall *serve;
        uint8_t count;
    } calls[256] = {
        [0x40] = {alloc_interrupt, 2},    [0x41] = {dealloc_interrupt, 1},
        [0x80] = {read_block, 3},         [0x81] = {write_block, 3},
        [0xC0] = {mli_create, 7},         [0xC1] = {mli_destroy, 1},
        [0xC2] = {mli_rename, 2},         [0xC3] = {mli_set_file_info, 7},
        [0xC4] = {mli_get_file_info, 10}, [0xC5] = {mli_on_line, 2},
        [0xC6] = {mli_set_prefix, 1},     [0xC7] = {mli_get_prefix, 1},
        [0xC8] = {mli_open, 3},           [0xC9] = {mli_newline, 3},
        [0xCA] = {mli_read, 4},           [0xCB] = {mli_write, 4},
        [0xCC] = {mli_close, 1},          [0xCD] = {mli_flush, 1},
        [0xCE] = {mli_set_mark, 2},       [0xCF] = {mli_get_mark, 2},
        [0xD0] = {mli_set_eof, 2},        [0xD1] = {mli_get_eof, 2},
        [0xD2] = {mli_set_buf, 2},        [0xD3] = {mli_get_buf, 2},
    };
    mli->parameters = parameters;
    mli->cycles = CALL_CYCLES;
    if (!calls[call].serve)
        return call == GET_TIME ? 0 : MLI_BAD_CALL;
    return mli_get(mli, 0, 1) == calls[call].count ? calls[call].serve(mli) : MLI_BAD_COUNT;
}
