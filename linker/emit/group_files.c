// NAME.000, NAME.001, ...: each group's units, stamped and perhaps packed, in order of number.
#include "emit/compress.h"
#include "emit/digest.h"
#include "emit/loader_tables.h"

#include <string.h>

static void add_to_checksum(GChecksum *checksum, const GByteArray *bytes)
{
    g_checksum_update(checksum, bytes->data, bytes->len);
}

// It changes with any byte of the program, and with the options that shape the files.
static unsigned make_link_id(const Linked *linked, const LoaderRequest *request)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    for (unsigned i = 0; i < linked->root->len; i++)
        add_to_checksum(checksum, g_array_index(linked->root, Stretch, i).bytes);
    for (unsigned i = 1; i < linked->units->len; i++)
        add_to_checksum(checksum, g_ptr_array_index(linked->units, i));
    const uint8_t shape[] = {request->options->compress, (uint8_t)request->device};
    g_checksum_update(checksum, shape, sizeof shape);
    uint8_t id[STAMP_SIZE];
    digest_take(checksum, id, sizeof id);
    // Never 0 in the high byte: a hole in a file must not pass for a unit.
    return (unsigned)MAX(id[1], 1) << 8 | id[0];
}

static bool packing_pays(const LoaderRequest *request, unsigned size, const PackedUnit *packed)
{
    double gain = device_load_cost(request->device, size) -
                  device_load_cost(request->device, size - packed->saved);
    return request->options->compress || gain > packed->cycles;
}

static StoredUnit store_unit(GByteArray *bytes, unsigned stamp, const LoaderRequest *request)
{
    bytes->data[bytes->len - STAMP_SIZE] = (uint8_t)stamp;
    bytes->data[bytes->len - 1] = (uint8_t)(stamp >> 8);
    if (loader_unpacks(request)) {
        PackedUnit packed = compress_unit(bytes->data, bytes->len);
        if (packing_pays(request, bytes->len, &packed))
            return (StoredUnit){.bytes = packed.bytes, .saved = packed.saved};
        g_bytes_unref(packed.bytes);
    }
    return (StoredUnit){.bytes = g_bytes_new(bytes->data, bytes->len)};
}

// ProDOS reads whole blocks straight into place, but copies the part of one byte by byte. So a
// unit begins a block, unless it fits in what is left of the last.
static void append_unit(GByteArray *file, StoredUnit *unit, bool tight)
{
    static const uint8_t zeros[PRODOS_BLOCK_SIZE];
    size_t size = 0;
    const uint8_t *data = g_bytes_get_data(unit->bytes, &size);
    unsigned left = (0U - file->len) % PRODOS_BLOCK_SIZE;
    if (!tight && size > left)
        g_byte_array_append(file, zeros, left);
    unit->mark = file->len;
    g_byte_array_append(file, data, (unsigned)size);
}

void loader_add_group_files(Linked *linked, const LoaderRequest *request, GPtrArray *files)
{
    if (!request->overlaid)
        return;
    const Plan *plan = linked->plan;
    unsigned link_id = make_link_id(linked, request);
    g_autofree StoredUnit *units = g_new0(StoredUnit, plan->units->len);
    for (unsigned group = 0; group < plan->groups->len; group++) {
        GByteArray *file = g_byte_array_new();
        for (unsigned number = 1; number <= plan_unit_count(plan); number++) {
            if (plan_unit(plan, number)->group != group)
                continue;
            units[number] =
                store_unit(g_ptr_array_index(linked->units, number), link_id ^ number, request);
            units[number].file = group;
            append_unit(file, &units[number], request->options->compress);
        }
        g_autoptr(GBytes) bytes = g_byte_array_free_to_bytes(file);
        g_autofree char *name = g_strdup_printf("%s.%03u", request->name, group);
        g_ptr_array_add(files, prodos_file_new(name, PRODOS_TYPE_BIN,
                                               (uint16_t)plan_group(plan, group)->address, bytes));
    }
    loader_tables_fill(linked, request, units, link_id);
    for (unsigned number = 1; number <= plan_unit_count(plan); number++)
        g_bytes_unref(units[number].bytes);
}
