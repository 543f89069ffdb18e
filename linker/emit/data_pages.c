#include "emit/data_pages.h"

#include "emit/digest.h"
#include "generated/far_format.h"

#include <string.h>

static void put_number(uint8_t *to, size_t value, size_t width)
{
    uint32_t little = GUINT32_TO_LE((uint32_t)value);
    memcpy(to, &little, width);
}

void data_pages_seal(uint8_t *file, size_t size)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, file + FAR_HEADER_SIZE, (gssize)(size - FAR_HEADER_SIZE));

    put_number(file + FAR_HEADER_MAGIC, FAR_MAGIC, FAR_HEADER_VERSION - FAR_HEADER_MAGIC);
    file[FAR_HEADER_VERSION] = FAR_VERSION;
    put_number(file + FAR_HEADER_LENGTH, size, FAR_HEADER_STAMP - FAR_HEADER_LENGTH);
    digest_take(checksum, file + FAR_HEADER_STAMP, FAR_HEADER_SIZE - FAR_HEADER_STAMP);
}

void data_pages_describe(GString *map, const GArray *items, const uint8_t *file)
{
    g_string_append_printf(map, "\nFar data\n  %-7s  %10s  %s\n", "offset", "bytes", "item");
    for (uint32_t i = 0; i < items->len; i++) {
        const FarItem *item = &g_array_index(items, FarItem, i);
        const uint8_t *at =
            file + (size_t)(FAR_FIRST_ENTRY + i) * FAR_ENTRY_SIZE + FAR_ENTRY_OFFSET;
        g_string_append_printf(map, "  $%02X%02X%02X  %10s  %s (%s)\n", at[2], at[1], at[0],
                               grouped(item->size).text, far_item_name(item),
                               item->module->object->name);
    }
}
