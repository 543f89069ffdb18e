// The calls that take a path.
#include "emulator/standin/mli_calls.h"

#include <string.h>

static bool is_valid_path(const char *full)
{
    g_auto(GStrv) names = g_strsplit(full + 1, "/", -1);
    for (char **name = names; *name; name++)
        if (!prodos_name_is_valid(*name))
            return false;
    return *names != NULL;
}

static uint8_t read_path(const Mli *mli, unsigned offset, MliPath *path)
{
    uint16_t address = (uint16_t)mli_get(mli, offset, 2);
    unsigned length = machine_peek(mli->machine, address);
    if (length == 0 || length > PRODOS_MAX_PATH)
        return PRODOS_BAD_PATH;
    char given[PRODOS_MAX_PATH + 1] = "";
    for (unsigned i = 0; i < length; i++)
        given[i] = g_ascii_toupper((char)(machine_peek(mli->machine, ++address) & 0x7F));
    if (strlen(given) != length)
        return PRODOS_BAD_PATH;
    g_snprintf(path->text, sizeof path->text, "%s%s", given[0] == '/' ? "" : mli->prefix, given);
    char *last = path->text + strlen(path->text) - 1;
    if (*last == '/')
        *last = '\0';
    return path->text[0] == '/' && is_valid_path(path->text) ? 0 : PRODOS_BAD_PATH;
}

static uint8_t find_volume(Mli *mli, MliPath *path)
{
    g_autofree char *name = g_strndup(path->text + 1, strcspn(path->text + 1, "/"));
    for (path->drive = 0; path->drive < mli->drives->count; path->drive++) {
        VolumeEntry root;
        path->volume = mli->drives->disks[path->drive].volume;
        if (path->volume && !volume_lookup(path->volume, "", &root) && !strcmp(root.name, name))
            return 0;
    }
    return PRODOS_VOLUME_NOT_FOUND;
}

uint8_t mli_find(Mli *mli, MliPath *path, VolumeEntry *entry)
{
    uint8_t error = read_path(mli, 1, path);
    if (!error)
        error = find_volume(mli, path);
    for (const char *slash = path->text; !error && slash; slash = strchr(slash + 1, '/'))
        error = mli_use_disk(mli, path->drive, BLOCK_READ);
    return error ? error : (uint8_t)volume_lookup(path->volume, path->text, entry);
}

// Finds a file that is about to be changed.
static uint8_t find_closed(Mli *mli, MliPath *path, VolumeEntry *entry)
{
    uint8_t error = mli_find(mli, path, entry);
    if (!error && mli_is_open(mli, path->volume, entry))
        return MLI_FILE_OPEN;
    return error ? error : mli_use_disk(mli, path->drive, BLOCK_WRITE);
}

uint8_t mli_create(Mli *mli)
{
    MliPath path;
    VolumeEntry entry;
    uint8_t error = mli_find(mli, &path, &entry);
    if (error != PRODOS_FILE_NOT_FOUND)
        return error ? error : PRODOS_DUPLICATE_NAME;
    unsigned storage = mli_get(mli, 7, 1);
    if (storage > STORAGE_TREE && storage != STORAGE_DIRECTORY)
        return PRODOS_BAD_STORAGE_TYPE;
    error = mli_use_disk(mli, path.drive, BLOCK_WRITE);
    if (!error)
        error =
            (uint8_t)volume_create(path.volume, path.text,
                                   storage == STORAGE_DIRECTORY ? PRODOS_TYPE_DIR : PRODOS_TYPE_BIN,
                                   (uint16_t)mli_get(mli, 5, 2), &entry);
    if (error)
        return error;
    entry.access = (uint8_t)(mli_get(mli, 3, 1) | PRODOS_ACCESS_BACKUP);
    entry.type = (uint8_t)mli_get(mli, 4, 1);
    entry.created = entry.modified = mli_get(mli, 8, 4);
    return (uint8_t)volume_set_info(path.volume, &entry);
}

uint8_t mli_destroy(Mli *mli)
{
    MliPath path;
    VolumeEntry entry;
    uint8_t error = find_closed(mli, &path, &entry);
    return error ? error : (uint8_t)volume_destroy(path.volume, path.text);
}

uint8_t mli_rename(Mli *mli)
{
    MliPath path;
    MliPath new_path;
    VolumeEntry entry;
    uint8_t error = read_path(mli, 3, &new_path);
    if (!error)
        error = find_closed(mli, &path, &entry);
    return error ? error : (uint8_t)volume_rename(path.volume, path.text, new_path.text);
}

uint8_t mli_set_file_info(Mli *mli)
{
    MliPath path;
    VolumeEntry entry;
    uint8_t error = mli_find(mli, &path, &entry);
    if (!error)
        error = mli_use_disk(mli, path.drive, BLOCK_WRITE);
    if (error)
        return error;
    entry.access = (uint8_t)(mli_get(mli, 3, 1) | PRODOS_ACCESS_BACKUP);
    entry.type = (uint8_t)mli_get(mli, 4, 1);
    entry.aux_type = (uint16_t)mli_get(mli, 5, 2);
    entry.modified = mli_get(mli, 10, 4);
    return (uint8_t)volume_set_info(path.volume, &entry);
}

uint8_t mli_get_file_info(Mli *mli)
{
    MliPath path;
    VolumeEntry entry;
    uint8_t error = mli_find(mli, &path, &entry);
    if (error)
        return error;
    mli_put(mli, 3, 1, entry.access);
    mli_put(mli, 4, 1, entry.type);
    mli_put(mli, 5, 2, entry.aux_type);
    mli_put(mli, 7, 1, entry.storage);
    mli_put(mli, 8, 2, entry.blocks_used);
    mli_put(mli, 10, 4, entry.modified);
    mli_put(mli, 14, 4, entry.created);
    return 0;
}

// A record of 16 bytes: the unit and the name's length, then the name or an error.
static uint8_t describe_drive(Mli *mli, unsigned drive, unsigned address)
{
    VolumeEntry root;
    uint8_t error = mli_use_disk(mli, drive, BLOCK_READ);
    if (!error)
        error = (uint8_t)volume_lookup(mli->drives->disks[drive].volume, "", &root);
    size_t length = error ? 0 : strlen(root.name);
    mli_store(mli, address, (const uint8_t[]){(uint8_t)(drive_unit(drive) | length), error}, 2);
    mli_store(mli, address + 1, root.name, length);
    return error;
}

uint8_t mli_on_line(Mli *mli)
{
    enum {
        RECORD_BYTES = 16
    };
    static const uint8_t zeros[PAGE_BYTES];
    uint8_t unit = mli_get(mli, 1, 1) & 0xF0;
    unsigned address = mli_get(mli, 2, 2);
    unsigned size = unit ? RECORD_BYTES : PAGE_BYTES;
    if (!mli_memory_is_free(mli, address, size))
        return MLI_BAD_BUFFER;
    mli_store(mli, address, zeros, size);
    if (unit)
        return describe_drive(mli, drive_of_unit(unit), address);
    for (unsigned drive = 0; drive < mli->drives->count; drive++)
        describe_drive(mli, drive, address + drive * RECORD_BYTES);
    return 0;
}

uint8_t mli_set_prefix(Mli *mli)
{
    uint16_t address = (uint16_t)mli_get(mli, 1, 2);
    unsigned length = machine_peek(mli->machine, address);
    if (length == 0 || (length == 1 && (machine_peek(mli->machine, address + 1) & 0x7F) == '/')) {
        mli->prefix[0] = '\0';
    } else {
        MliPath path;
        VolumeEntry entry;
        uint8_t error = mli_find(mli, &path, &entry);
        if (error)
            return error;
        if (entry.storage != STORAGE_DIRECTORY && entry.storage != STORAGE_VOLUME)
            return PRODOS_BAD_STORAGE_TYPE;
        if (strlen(path.text) >= PRODOS_MAX_PATH)
            return PRODOS_BAD_PATH;
        g_snprintf(mli->prefix, sizeof mli->prefix, "%s/", path.text);
    }
    machine_poke(mli->machine, MLI_PREFIX_FLAG, mli->prefix[0] != '\0');
    return 0;
}

uint8_t mli_get_prefix(Mli *mli)
{
    unsigned address = mli_get(mli, 1, 2);
    uint8_t length = (uint8_t)strlen(mli->prefix);
    if (!mli_memory_is_free(mli, address, PRODOS_MAX_PATH))
        return MLI_BAD_BUFFER;
    mli_store(mli, address, &length, 1);
    mli_store(mli, address + 1, mli->prefix, length);
    return 0;
}
