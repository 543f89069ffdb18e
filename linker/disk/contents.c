// The bytes of files. A file is a tree of blocks whose depth its storage type gives: the key block
// is the data (seedling), an index of data blocks (sapling) or an index of indexes (tree).

#include "disk/blocks.h"

#include <string.h>

// The data blocks that a tree of this depth can reach.
static unsigned span(unsigned depth)
{
    return 1U << 8 * depth;
}

// The slot of an index at this depth that leads to a data block.
static unsigned slot_of(unsigned number, unsigned depth)
{
    return (depth == 2 ? number / INDEX_ENTRIES : number) % INDEX_ENTRIES;
}

static void index_set(uint8_t *index, unsigned slot, unsigned block)
{
    index[slot] = (uint8_t)block;
    index[INDEX_ENTRIES + slot] = (uint8_t)(block >> 8);
}

// Gives NULL for a hole.
static ProdosError find_block(const Volume *volume, const VolumeEntry *file, unsigned number,
                              uint8_t **data)
{
    *data = NULL;
    if (number >= span(entry_depth(file)))
        return PRODOS_OK;
    uint8_t *block = block_follow(volume, file->key_block);
    for (unsigned depth = entry_depth(file); block && depth > 0; depth--) {
        unsigned next = index_get(block, slot_of(number, depth));
        if (!next)
            return PRODOS_OK;
        block = block_follow(volume, next);
    }
    *data = block;
    return block ? PRODOS_OK : PRODOS_DAMAGED;
}

static ProdosError find_directory_block(const Volume *volume, const VolumeEntry *directory,
                                        unsigned number, uint8_t **data)
{
    *data = block_follow(volume, directory->key_block);
    for (; *data && number > 0; number--)
        *data = block_follow(volume, word_get(*data + DIRECTORY_NEXT));
    return *data ? PRODOS_OK : PRODOS_DAMAGED;
}

static ProdosError read_bytes(const Volume *volume, const VolumeEntry *entry, uint32_t offset,
                              uint8_t *buffer, size_t size, size_t *done)
{
    for (*done = 0; *done < size;) {
        unsigned number = offset / PRODOS_BLOCK_SIZE;
        uint8_t *block = NULL;
        ProdosError error = entry_is_ordinary(entry)
                                ? find_block(volume, entry, number, &block)
                                : find_directory_block(volume, entry, number, &block);
        if (error)
            return error;
        size_t count = MIN(size - *done, PRODOS_BLOCK_SIZE - offset % PRODOS_BLOCK_SIZE);
        if (block)
            memcpy(buffer + *done, block + offset % PRODOS_BLOCK_SIZE, count);
        else
            memset(buffer + *done, 0, count);
        *done += count;
        offset += (uint32_t)count;
    }
    return PRODOS_OK;
}

ProdosError volume_read(const Volume *volume, const VolumeEntry *entry, uint32_t offset,
                        void *buffer, size_t size, size_t *done)
{
    *done = 0;
    VolumeEntry file =
        entry->storage == STORAGE_VOLUME ? *entry : entry_load(volume, entry->position);
    if (!entry_is_ordinary(&file) && !volume_entry_is_directory(&file))
        return PRODOS_BAD_STORAGE_TYPE;
    if (offset >= file.eof)
        return size ? PRODOS_END_OF_FILE : PRODOS_OK;
    return read_bytes(volume, &file, offset, buffer, MIN(size, file.eof - offset), done);
}

ProdosError entry_fork(const Volume *volume, const VolumeEntry *file, unsigned number,
                       VolumeEntry *fork)
{
    // Each half of the key block starts with a short entry (ProDOS 8 Technical Note 25).
    enum {
        FORK_STORAGE = 0,
        FORK_KEY_BLOCK = 1,
        FORK_BLOCKS_USED = 3,
        FORK_EOF = 5,
    };
    const uint8_t *raw = block_follow(volume, file->key_block);
    if (!raw)
        return PRODOS_DAMAGED;
    raw += number * PRODOS_BLOCK_SIZE / 2;
    *fork = *file;
    fork->storage = raw[FORK_STORAGE];
    fork->key_block = word_get(raw + FORK_KEY_BLOCK);
    fork->blocks_used = word_get(raw + FORK_BLOCKS_USED);
    fork->eof = field_get(raw + FORK_EOF, 3);
    return entry_is_ordinary(fork) ? PRODOS_OK : PRODOS_DAMAGED;
}

ProdosError volume_read_all(const Volume *volume, const VolumeEntry *entry, GBytes **data)
{
    VolumeEntry file = *entry;
    if (entry->storage == STORAGE_FORKED && entry_fork(volume, entry, 0, &file))
        return PRODOS_DAMAGED;
    if (!entry_is_ordinary(&file))
        return PRODOS_BAD_STORAGE_TYPE;
    g_autofree uint8_t *buffer = g_malloc(file.eof);
    size_t size = 0;
    ProdosError error = read_bytes(volume, &file, 0, buffer, file.eof, &size);
    if (!error)
        *data = g_bytes_new_take(g_steal_pointer(&buffer), size);
    return error;
}

ProdosError volume_get_file(const Volume *volume, const char *path, ProdosFile **file)
{
    VolumeEntry entry;
    g_autoptr(GBytes) data = NULL;
    ProdosError error = volume_lookup(volume, path, &entry);
    if (!error)
        error = volume_read_all(volume, &entry, &data);
    if (!error)
        *file = prodos_file_new(path, entry.type, entry.aux_type, data);
    return error;
}

// Finds a data block, deepening the tree and filling holes on the way to it.
static ProdosError make_block(Volume *volume, VolumeEntry *file, unsigned number, uint8_t **data)
{
    while (number >= span(entry_depth(file))) {
        uint16_t index = block_allocate(volume);
        if (!index)
            return PRODOS_VOLUME_FULL;
        index_set(volume_block(volume, index), 0, file->key_block);
        file->key_block = index;
        file->blocks_used++;
        file->storage++;
    }
    *data = block_follow(volume, file->key_block);
    for (unsigned depth = entry_depth(file); *data && depth > 0; depth--) {
        unsigned slot = slot_of(number, depth);
        unsigned next = index_get(*data, slot);
        if (!next) {
            next = block_allocate(volume);
            if (!next)
                return PRODOS_VOLUME_FULL;
            index_set(*data, slot, next);
            file->blocks_used++;
        }
        *data = block_follow(volume, next);
    }
    return *data ? PRODOS_OK : PRODOS_DAMAGED;
}

// Another handle may have changed the file since `entry` was made.
static ProdosError reload_for_writing(const Volume *volume, VolumeEntry *entry)
{
    if (volume_entry_is_directory(entry))
        return PRODOS_ACCESS_DENIED;
    *entry = entry_load(volume, entry->position);
    return entry_is_ordinary(entry) ? PRODOS_OK : PRODOS_BAD_STORAGE_TYPE;
}

ProdosError volume_write(Volume *volume, VolumeEntry *entry, uint32_t offset, const void *data,
                         size_t size, size_t *done)
{
    size_t written = 0;
    ProdosError error = reload_for_writing(volume, entry);
    if (!error && (offset > PRODOS_MAX_EOF || size > PRODOS_MAX_EOF - offset))
        error = PRODOS_OUT_OF_RANGE;
    while (!error && written < size) {
        uint8_t *block = NULL;
        error = make_block(volume, entry, offset / PRODOS_BLOCK_SIZE, &block);
        if (!error) {
            size_t count = MIN(size - written, PRODOS_BLOCK_SIZE - offset % PRODOS_BLOCK_SIZE);
            memcpy(block + offset % PRODOS_BLOCK_SIZE, (const uint8_t *)data + written, count);
            written += count;
            offset += (uint32_t)count;
            entry->eof = MAX(entry->eof, offset);
        }
        entry_store_extent(volume, entry);
    }
    if (done)
        *done = written;
    return error;
}

// Frees what lies under `block` after its first `keep` data blocks, and counts the blocks freed.
// The block itself goes when nothing is kept.
static unsigned prune(Volume *volume, unsigned block, unsigned depth, unsigned keep)
{
    uint8_t *index = block_follow(volume, block);
    if (!index || keep >= span(depth))
        return 0;
    unsigned freed = 0;
    for (unsigned slot = 0; depth > 0 && slot < index_entries(depth); slot++) {
        unsigned first = slot * span(depth - 1);
        freed += prune(volume, index_get(index, slot), depth - 1, keep > first ? keep - first : 0);
        if (keep && keep <= first)
            index_set(index, slot, 0);
    }
    if (!keep)
        block_release(volume, block);
    return freed + !keep;
}

static void truncate_file(Volume *volume, VolumeEntry *file, uint32_t eof)
{
    unsigned keep = MAX(1, (eof + PRODOS_BLOCK_SIZE - 1) / PRODOS_BLOCK_SIZE);
    unsigned freed = prune(volume, file->key_block, entry_depth(file), keep);
    while (entry_depth(file) > 0 && keep <= span(entry_depth(file) - 1)) {
        // A cleared index stands in for a first block that is a hole.
        uint8_t *index = volume_block(volume, file->key_block);
        uint16_t first = index_get(index, 0);
        memset(index, 0, PRODOS_BLOCK_SIZE);
        if (block_follow(volume, first)) {
            block_release(volume, file->key_block);
            file->key_block = first;
            freed++;
        }
        file->storage--;
    }
    file->blocks_used = (uint16_t)(file->blocks_used - freed);
    uint8_t *last = NULL;
    find_block(volume, file, eof / PRODOS_BLOCK_SIZE, &last);
    if (last)
        memset(last + eof % PRODOS_BLOCK_SIZE, 0, PRODOS_BLOCK_SIZE - eof % PRODOS_BLOCK_SIZE);
}

ProdosError volume_set_eof(Volume *volume, VolumeEntry *entry, uint32_t eof)
{
    ProdosError error = reload_for_writing(volume, entry);
    if (error)
        return error;
    if (eof > PRODOS_MAX_EOF)
        return PRODOS_OUT_OF_RANGE;
    if (!block_follow(volume, entry->key_block))
        return PRODOS_DAMAGED;
    if (eof < entry->eof || eof == 0)
        truncate_file(volume, entry, eof);
    entry->eof = eof;
    entry_store_extent(volume, entry);
    return PRODOS_OK;
}

ProdosError file_release_blocks(Volume *volume, const VolumeEntry *entry)
{
    if (entry_is_ordinary(entry)) {
        prune(volume, entry->key_block, entry_depth(entry), 0);
        return PRODOS_OK;
    }
    if (entry->storage != STORAGE_FORKED)
        return PRODOS_BAD_STORAGE_TYPE;
    VolumeEntry data;
    VolumeEntry resources;
    if (entry_fork(volume, entry, 0, &data) || entry_fork(volume, entry, 1, &resources))
        return PRODOS_DAMAGED;
    file_release_blocks(volume, &data);
    file_release_blocks(volume, &resources);
    block_release(volume, entry->key_block);
    return PRODOS_OK;
}

static ProdosError fill_file(Volume *volume, VolumeEntry *entry, const ProdosFile *file)
{
    static const uint8_t zeros[PRODOS_BLOCK_SIZE];
    size_t size = 0;
    const uint8_t *data = g_bytes_get_data(file->data, &size);
    // The blank key block becomes the top index, so blocks lie in the order a drive reads them.
    while (size > (size_t)span(entry_depth(entry)) * PRODOS_BLOCK_SIZE)
        entry->storage++;
    entry->eof = (uint32_t)size;
    entry_store_extent(volume, entry);

    ProdosError error = PRODOS_OK;
    for (uint32_t offset = 0; !error && offset < size; offset += PRODOS_BLOCK_SIZE) {
        size_t count = MIN(size - offset, PRODOS_BLOCK_SIZE);
        // ProDOS expects even a sparse file to have its first block.
        if (offset == 0 || file->type == PRODOS_TYPE_SYS ||
            memcmp(data + offset, zeros, count) != 0)
            error = volume_write(volume, entry, offset, data + offset, count, NULL);
    }
    return error;
}

ProdosError volume_add_file(Volume *volume, const ProdosFile *file)
{
    if (g_bytes_get_size(file->data) > PRODOS_MAX_EOF)
        return PRODOS_OUT_OF_RANGE;
    if (file->type == PRODOS_TYPE_DIR)
        return g_bytes_get_size(file->data) ? PRODOS_BAD_STORAGE_TYPE
                                            : volume_make_directories(volume, file->path);
    const char *slash = strrchr(file->path, '/');
    g_autofree char *parent = g_strndup(file->path, slash ? (size_t)(slash - file->path) : 0);
    VolumeEntry entry;
    ProdosError error = slash ? volume_make_directories(volume, parent) : PRODOS_OK;
    if (!error)
        error = volume_create(volume, file->path, file->type, file->aux_type, &entry);
    if (error)
        return error;
    error = entry_is_ordinary(&entry) ? fill_file(volume, &entry, file) : PRODOS_DAMAGED;
    if (error)
        volume_destroy(volume, file->path);
    return error;
}

ProdosError volume_replace_file(Volume *volume, const ProdosFile *file)
{
    VolumeEntry entry;
    if (file->type == PRODOS_TYPE_DIR || volume_lookup(volume, file->path, &entry) ||
        !entry_is_ordinary(&entry))
        return volume_add_file(volume, file);
    if (!(entry.access & PRODOS_ACCESS_DESTROY))
        return PRODOS_ACCESS_DENIED;
    if (g_bytes_get_size(file->data) > PRODOS_MAX_EOF)
        return PRODOS_OUT_OF_RANGE;
    ProdosError error = volume_set_eof(volume, &entry, 0);
    if (error)
        return error;
    volume_set_info(volume, &(VolumeEntry){.position = entry.position,
                                           .access = PRODOS_ACCESS_UNLOCKED,
                                           .type = file->type,
                                           .aux_type = file->aux_type});
    return fill_file(volume, &entry, file);
}
