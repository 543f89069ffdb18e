#include "disk/prodos.h"

#include "support/number.h"

#include <string.h>

const char *prodos_error_text(ProdosError error)
{
    switch (error) {
    case PRODOS_OK:
        return "no error";
    case PRODOS_IO_ERROR:
        return "I/O error";
    case PRODOS_BAD_PATH:
        return "a ProDOS name is a letter and up to 14 more letters, digits and periods";
    case PRODOS_PATH_NOT_FOUND:
        return "no such directory";
    case PRODOS_VOLUME_NOT_FOUND:
        return "no such volume";
    case PRODOS_FILE_NOT_FOUND:
        return "no such file";
    case PRODOS_DUPLICATE_NAME:
        return "the name is taken";
    case PRODOS_VOLUME_FULL:
        return "the volume is full";
    case PRODOS_DIRECTORY_FULL:
        return "the volume directory is full";
    case PRODOS_BAD_STORAGE_TYPE:
        return "not an ordinary file";
    case PRODOS_END_OF_FILE:
        return "end of file";
    case PRODOS_OUT_OF_RANGE:
        return "a ProDOS file holds at most 16,777,215 bytes";
    case PRODOS_ACCESS_DENIED:
        return "it is locked, or is a directory that holds files";
    case PRODOS_DAMAGED:
        return "the volume is damaged";
    }
    return "unknown error";
}

bool prodos_name_is_valid(const char *name)
{
    size_t length = strspn(name, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS ".");
    return g_ascii_isalpha(name[0]) && length <= PRODOS_MAX_NAME && name[length] == '\0';
}

char *prodos_name_from(const char *text)
{
    g_autofree char *upper = g_ascii_strup(text, -1);
    g_strcanon(upper, G_CSET_A_2_Z G_CSET_DIGITS, '.');
    g_autofree char *name = g_strconcat(g_ascii_isalpha(upper[0]) ? "" : "A", upper, NULL);
    return g_strndup(name, PRODOS_MAX_NAME);
}

static const char *const type_names[256] = {
    [0x00] = "NON", [0x01] = "BAD", [0x04] = "TXT", [0x06] = "BIN", [0x08] = "FOT", [0x0F] = "DIR",
    [0x19] = "ADB", [0x1A] = "AWP", [0x1B] = "ASP", [0xB3] = "S16", [0xEF] = "PAS", [0xF0] = "CMD",
    [0xFA] = "INT", [0xFB] = "IVR", [0xFC] = "BAS", [0xFD] = "VAR", [0xFE] = "REL", [0xFF] = "SYS",
};

char *prodos_type_text(uint8_t type)
{
    return type_names[type] ? g_strdup(type_names[type]) : g_strdup_printf("$%02X", type);
}

bool prodos_type_parse(const char *text, uint8_t *type)
{
    uint64_t value = 0;
    bool found = number_parse(text, UINT8_MAX, &value);
    for (unsigned i = 0; !found && i < G_N_ELEMENTS(type_names); i++) {
        found = type_names[i] && g_ascii_strcasecmp(text, type_names[i]) == 0;
        value = i;
    }
    if (found)
        *type = (uint8_t)value;
    return found;
}

ProdosFile *prodos_file_new(const char *path, uint8_t type, uint16_t aux_type, GBytes *data)
{
    ProdosFile *file = g_new(ProdosFile, 1);
    *file = (ProdosFile){g_strdup(path), type, aux_type, g_bytes_ref(data)};
    return file;
}

ProdosFile *prodos_file_copy(const ProdosFile *file)
{
    return prodos_file_new(file->path, file->type, file->aux_type, file->data);
}

void prodos_file_free(ProdosFile *file)
{
    if (!file)
        return;
    g_free(file->path);
    g_bytes_unref(file->data);
    g_free(file);
}

GPtrArray *prodos_files_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)prodos_file_free);
}

unsigned prodos_file_blocks(size_t size)
{
    enum {
        INDEX_ENTRIES = 256
    };
    size_t data = MAX(1, (size + PRODOS_BLOCK_SIZE - 1) / PRODOS_BLOCK_SIZE);
    size_t indexes = data == 1 ? 0 : (data + INDEX_ENTRIES - 1) / INDEX_ENTRIES;
    return (unsigned)(data + indexes + (indexes > 1));
}
