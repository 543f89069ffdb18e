// The calls on open files. Bytes go straight to and from the volume, while time and faults follow
// the blocks that ProDOS would move through the file's buffer.
#include "emulator/standin/mli_calls.h"

#include <string.h>

enum {
    BUFFER_BYTES = 1024,
    BUFFER_RUBBISH = 0xDB,
    BYTE_CYCLES = 20, // to copy a byte of a partial block
};

bool mli_is_open(const Mli *mli, const Volume *volume, const VolumeEntry *entry)
{
    for (unsigned i = 0; i < MLI_MAX_FILES; i++)
        if (mli->files[i].volume == volume && mli->files[i].entry.position == entry->position)
            return true;
    return false;
}

static MliFile *named_file(Mli *mli)
{
    unsigned reference = mli_get(mli, 1, 1);
    bool open = reference >= 1 && reference <= MLI_MAX_FILES && mli->files[reference - 1].volume;
    return open ? &mli->files[reference - 1] : NULL;
}

static void mark_buffer(Mli *mli, unsigned buffer, bool used)
{
    for (unsigned page = buffer >> 8; page < (buffer + BUFFER_BYTES) >> 8; page++) {
        uint16_t address = (uint16_t)(MLI_BIT_MAP + page / 8);
        int bits = machine_peek(mli->machine, address) & ~(0x80 >> page % 8);
        machine_poke(mli->machine, address, (uint8_t)(bits | (used << 7) >> page % 8));
    }
}

static bool is_good_buffer(const Mli *mli, unsigned buffer)
{
    return buffer % PAGE_BYTES == 0 && buffer >= 0x0800 &&
           mli_memory_is_free(mli, buffer, BUFFER_BYTES);
}

// The rubbish shows up a program that keeps something else there.
static void take_buffer(Mli *mli, MliFile *file, uint16_t buffer)
{
    file->buffer = buffer;
    mark_buffer(mli, buffer, true);
    for (unsigned i = 0; i < BUFFER_BYTES; i++)
        machine_poke(mli->machine, (uint16_t)(buffer + i), BUFFER_RUBBISH);
}

static bool is_swapped(const Mli *mli, const MliFile *file)
{
    const Volume *present = mli->drives->disks[file->drive].volume;
    return present && present != file->volume;
}

// ProDOS notices another disk in the drive only when it is to write.
static uint8_t use_disk(Mli *mli, const MliFile *file, BlockCommand command)
{
    if (command != BLOCK_READ && is_swapped(mli, file))
        return PRODOS_VOLUME_NOT_FOUND;
    return mli_use_disk(mli, file->drive, command);
}

static uint8_t flush(Mli *mli, MliFile *file)
{
    uint8_t error = file->dirty ? use_disk(mli, file, BLOCK_WRITE) : 0;
    file->dirty = error != 0;
    return error;
}

// Brings the block at `offset` into the buffer.
static uint8_t hold(Mli *mli, MliFile *file, uint32_t offset)
{
    uint32_t block = offset / PRODOS_BLOCK_SIZE;
    if (block == file->held_block)
        return 0;
    uint8_t error = flush(mli, file);
    if (!error && block * PRODOS_BLOCK_SIZE < file->entry.eof)
        error = use_disk(mli, file, BLOCK_READ);
    if (!error)
        file->held_block = block;
    return error;
}

uint8_t mli_open(Mli *mli)
{
    MliPath path;
    VolumeEntry entry;
    uint8_t error = mli_find(mli, &path, &entry);
    if (error)
        return error;
    bool directory = entry.storage == STORAGE_DIRECTORY || entry.storage == STORAGE_VOLUME;
    if (!directory && entry.storage > STORAGE_TREE)
        return PRODOS_BAD_STORAGE_TYPE;
    if (directory)
        entry.access &= PRODOS_ACCESS_READ;
    if (entry.access & PRODOS_ACCESS_WRITE && mli_is_open(mli, path.volume, &entry))
        return MLI_FILE_OPEN;
    unsigned slot = 0;
    while (slot < MLI_MAX_FILES && mli->files[slot].volume)
        slot++;
    if (slot == MLI_MAX_FILES)
        return MLI_TOO_MANY_FILES;
    uint16_t buffer = (uint16_t)mli_get(mli, 3, 2);
    if (!is_good_buffer(mli, buffer))
        return MLI_BAD_BUFFER;
    error = mli_use_disk(mli, path.drive, BLOCK_READ);
    if (error)
        return error;
    mli->files[slot] = (MliFile){.volume = path.volume,
                                 .drive = path.drive,
                                 .entry = entry,
                                 .level = machine_peek(mli->machine, MLI_LEVEL)};
    take_buffer(mli, &mli->files[slot], buffer);
    mli_put(mli, 5, 1, slot + 1);
    return 0;
}

uint8_t mli_newline(Mli *mli)
{
    MliFile *file = named_file(mli);
    if (!file)
        return MLI_BAD_REFERENCE;
    file->newline_mask = (uint8_t)mli_get(mli, 2, 1);
    file->newline = (uint8_t)mli_get(mli, 3, 1);
    return 0;
}

// How much of a transfer lies in the block at the mark.
static size_t next_piece(Mli *mli, const MliFile *file, size_t wanted)
{
    size_t size = MIN(wanted, PRODOS_BLOCK_SIZE - file->mark % PRODOS_BLOCK_SIZE);
    mli->cycles += size < PRODOS_BLOCK_SIZE ? size * BYTE_CYCLES : 0;
    return size;
}

// Shortens `size` to take in the first newline character, if there is one.
static bool ends_line(const MliFile *file, const uint8_t *bytes, size_t *size)
{
    for (size_t i = 0; file->newline_mask && i < *size; i++) {
        if ((bytes[i] & file->newline_mask) == file->newline) {
            *size = i + 1;
            return true;
        }
    }
    return false;
}

uint8_t mli_read(Mli *mli)
{
    MliFile *file = named_file(mli);
    if (!file)
        return MLI_BAD_REFERENCE;
    unsigned address = mli_get(mli, 2, 2);
    uint32_t asked = mli_get(mli, 4, 2);
    uint32_t count = MIN(asked, file->entry.eof - file->mark);
    mli_put(mli, 6, 2, 0);
    if (!(file->entry.access & PRODOS_ACCESS_READ))
        return PRODOS_ACCESS_DENIED;
    if (count == 0)
        return asked ? PRODOS_END_OF_FILE : 0;
    if (!mli_memory_is_free(mli, address, count))
        return MLI_BAD_BUFFER;
    uint8_t error = 0;
    uint32_t done = 0;
    for (bool line_ended = false; done < count && !line_ended;) {
        uint8_t bytes[PRODOS_BLOCK_SIZE];
        size_t size = next_piece(mli, file, count - done);
        error = hold(mli, file, file->mark);
        if (!error)
            error =
                (uint8_t)volume_read(file->volume, &file->entry, file->mark, bytes, size, &size);
        if (error)
            break;
        if (is_swapped(mli, file))
            memset(bytes, BUFFER_RUBBISH, size);
        line_ended = ends_line(file, bytes, &size);
        mli_store(mli, address + done, bytes, size);
        done += (uint32_t)size;
        file->mark += (uint32_t)size;
    }
    mli_put(mli, 6, 2, done);
    return error;
}

static uint8_t check_writable(Mli *mli, const MliFile *file)
{
    if (!file)
        return MLI_BAD_REFERENCE;
    if (!(file->entry.access & PRODOS_ACCESS_WRITE))
        return PRODOS_ACCESS_DENIED;
    return use_disk(mli, file, BLOCK_STATUS);
}

uint8_t mli_write(Mli *mli)
{
    MliFile *file = named_file(mli);
    uint16_t address = (uint16_t)mli_get(mli, 2, 2);
    uint32_t count = mli_get(mli, 4, 2);
    uint32_t done = 0;
    uint8_t error = check_writable(mli, file);
    while (!error && done < count) {
        uint8_t bytes[PRODOS_BLOCK_SIZE];
        size_t size = next_piece(mli, file, count - done);
        error = hold(mli, file, file->mark);
        if (error)
            break;
        for (size_t i = 0; i < size; i++)
            bytes[i] = machine_peek(mli->machine, address++);
        error = (uint8_t)volume_write(file->volume, &file->entry, file->mark, bytes, size, &size);
        file->dirty = true;
        done += (uint32_t)size;
        file->mark += (uint32_t)size;
    }
    mli_put(mli, 6, 2, done);
    return error;
}

static uint8_t close_file(Mli *mli, MliFile *file)
{
    uint8_t error = flush(mli, file);
    if (!error) {
        mark_buffer(mli, file->buffer, false);
        file->volume = NULL;
    }
    return error;
}

// Reference 0 stands for every file at or above the current level.
static uint8_t for_named_files(Mli *mli, uint8_t (*action)(Mli *, MliFile *))
{
    if (mli_get(mli, 1, 1) != 0)
        return named_file(mli) ? action(mli, named_file(mli)) : MLI_BAD_REFERENCE;
    uint8_t last_error = 0;
    for (MliFile *file = mli->files; file < mli->files + MLI_MAX_FILES; file++) {
        bool named = file->volume && file->level >= machine_peek(mli->machine, MLI_LEVEL);
        uint8_t error = named ? action(mli, file) : 0;
        last_error = error ? error : last_error;
    }
    return last_error;
}

uint8_t mli_close(Mli *mli)
{
    return for_named_files(mli, close_file);
}

uint8_t mli_flush(Mli *mli)
{
    return for_named_files(mli, flush);
}

uint8_t mli_set_mark(Mli *mli)
{
    MliFile *file = named_file(mli);
    uint32_t mark = mli_get(mli, 2, 3);
    if (!file)
        return MLI_BAD_REFERENCE;
    uint8_t error = mark > file->entry.eof ? PRODOS_OUT_OF_RANGE : hold(mli, file, mark);
    if (!error)
        file->mark = mark;
    return error;
}

uint8_t mli_set_eof(Mli *mli)
{
    MliFile *file = named_file(mli);
    uint8_t error = check_writable(mli, file);
    if (error)
        return error;
    error = (uint8_t)volume_set_eof(file->volume, &file->entry, mli_get(mli, 2, 3));
    file->mark = MIN(file->mark, file->entry.eof);
    file->dirty = true;
    return error;
}

uint8_t mli_set_buf(Mli *mli)
{
    MliFile *file = named_file(mli);
    uint16_t buffer = (uint16_t)mli_get(mli, 2, 2);
    if (!file)
        return MLI_BAD_REFERENCE;
    if (!is_good_buffer(mli, buffer))
        return MLI_BAD_BUFFER;
    mark_buffer(mli, file->buffer, false);
    take_buffer(mli, file, buffer);
    return 0;
}

uint8_t mli_get_mark(Mli *mli)
{
    const MliFile *file = named_file(mli);
    if (file)
        mli_put(mli, 2, 3, file->mark);
    return file ? 0 : MLI_BAD_REFERENCE;
}

uint8_t mli_get_eof(Mli *mli)
{
    const MliFile *file = named_file(mli);
    if (file)
        mli_put(mli, 2, 3, file->entry.eof);
    return file ? 0 : MLI_BAD_REFERENCE;
}

uint8_t mli_get_buf(Mli *mli)
{
    const MliFile *file = named_file(mli);
    if (file)
        mli_put(mli, 2, 2, file->buffer);
    return file ? 0 : MLI_BAD_REFERENCE;
}
