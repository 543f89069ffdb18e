#include "object/library.h"

#include "object/cursor.h"
#include "object/format.h"

#include <string.h>

static Cursor cursor_over(GBytes *bytes)
{
    return (Cursor){.data = g_bytes_get_data(bytes, NULL), .size = g_bytes_get_size(bytes)};
}

bool library_recognise(GBytes *bytes)
{
    Cursor in = cursor_over(bytes);
    return cursor_fixed(&in, 4) == LIBRARY_MAGIC;
}

static void member_free(gpointer data)
{
    Member *member = data;
    g_free(member->name);
    g_bytes_unref(member->bytes);
    if (member->exports)
        g_ptr_array_unref(member->exports);
    g_free(member);
}

// `unclaimed` counts down the library's bytes: members that overlap could make a small file slow.
static Member *read_index_entry(const char *library, GBytes *bytes, Cursor *in, size_t *unclaimed)
{
    uint32_t length = cursor_number(in);
    const uint8_t *name = cursor_bytes(in, length);
    cursor_bytes(in, 6); // flags and time
    uint32_t start = cursor_fixed(in, 4);
    uint32_t size = cursor_fixed(in, 4);
    if (start > in->size || size > in->size - start || size > *unclaimed)
        cursor_fail(in, "a member lies past its end");
    if (in->fault)
        return NULL;
    *unclaimed -= size;
    Member *member = g_new0(Member, 1);
    member->name = g_strdup_printf("%s(%.*s)", library, (int)length, name);
    member->bytes = g_bytes_new_from_bytes(bytes, start, size);
    return member;
}

GPtrArray *library_read(const char *name, GBytes *bytes, Diagnostics *diag)
{
    Cursor in = cursor_over(bytes);
    if (cursor_fixed(&in, 4) != LIBRARY_MAGIC || cursor_fixed(&in, 2) != LIBRARY_VERSION)
        cursor_fail(&in, "its format is not that of cc65 2.19 or later");
    cursor_fixed(&in, 2); // flags
    cursor_seek(&in, cursor_fixed(&in, 4));

    g_autoptr(GPtrArray) members = g_ptr_array_new_with_free_func(member_free);
    size_t unclaimed = in.size;
    for (uint32_t left = cursor_count(&in); left > 0; left--) {
        Member *member = read_index_entry(name, bytes, &in, &unclaimed);
        if (!member)
            break;
        g_ptr_array_add(members, member);
        Cursor content = cursor_over(member->bytes);
        member->exports = object_read_export_names(member->name, content.data, content.size, diag);
        if (!member->exports)
            return NULL;
    }
    if (in.fault) {
        diag_error(diag, "%s is damaged: %s", name, in.fault);
        diag_note(diag, "make it again with ar65");
        return NULL;
    }
    return g_steal_pointer(&members);
}

Object *member_read(const Member *member, Diagnostics *diag)
{
    Cursor content = cursor_over(member->bytes);
    return object_read(member->name, content.data, content.size, diag);
}

static void append_long(GByteArray *out, uint32_t value)
{
    uint32_t little = GUINT32_TO_LE(value);
    g_byte_array_append(out, (const uint8_t *)&little, sizeof little);
}

GBytes *library_write(const GPtrArray *objects)
{
    enum {
        HEADER_SIZE = 12
    };
    g_autoptr(GByteArray) members = g_byte_array_new();
    g_autoptr(GByteArray) index = g_byte_array_new();
    append_number(index, objects->len);
    for (uint32_t i = 0; i < objects->len; i++) {
        const Object *object = g_ptr_array_index(objects, i);
        g_autoptr(GBytes) bytes = object_write(object);
        uint32_t size = (uint32_t)g_bytes_get_size(bytes);
        uint32_t length = (uint32_t)strlen(object->name);
        const uint8_t flags_and_time[6] = {0};
        append_number(index, length);
        g_byte_array_append(index, (const uint8_t *)object->name, length);
        g_byte_array_append(index, flags_and_time, sizeof flags_and_time);
        append_long(index, HEADER_SIZE + members->len);
        append_long(index, size);
        g_byte_array_append(members, g_bytes_get_data(bytes, NULL), size);
    }
    GByteArray *out = g_byte_array_new();
    append_long(out, LIBRARY_MAGIC);
    append_long(out, LIBRARY_VERSION);
    append_long(out, HEADER_SIZE + members->len);
    g_byte_array_append(out, members->data, members->len);
    g_byte_array_append(out, index->data, index->len);
    return g_byte_array_free_to_bytes(out);
}
