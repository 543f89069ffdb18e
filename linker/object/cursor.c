#include "object/cursor.h"

void cursor_fail(Cursor *cursor, const char *fault)
{
    if (!cursor->fault)
        cursor->fault = fault;
}

void cursor_seek(Cursor *cursor, size_t position)
{
    if (position > cursor->size)
        cursor_fail(cursor, "a table lies past its end");
    if (!cursor->fault)
        cursor->position = position;
}

const uint8_t *cursor_bytes(Cursor *cursor, size_t count)
{
    if (count > cursor->size - cursor->position)
        cursor_fail(cursor, "it ends too soon");
    if (cursor->fault)
        return NULL;
    cursor->position += count;
    return cursor->data + cursor->position - count;
}

uint32_t cursor_fixed(Cursor *cursor, unsigned width)
{
    const uint8_t *bytes = cursor_bytes(cursor, width);
    uint32_t value = 0;
    for (unsigned i = 0; bytes && i < width; i++)
        value |= (uint32_t)bytes[i] << 8 * i;
    return value;
}

uint32_t cursor_number(Cursor *cursor)
{
    // ca65 writes a negative long as ten bytes; only the low 32 bits mean anything.
    uint64_t value = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
        const uint8_t *byte = cursor_bytes(cursor, 1);
        if (!byte)
            return 0;
        value |= (uint64_t)(*byte & 0x7F) << shift;
        if (*byte < 0x80)
            return (uint32_t)value;
    }
    cursor_fail(cursor, "a number is too long");
    return 0;
}

uint32_t cursor_count(Cursor *cursor)
{
    uint32_t count = cursor_number(cursor);
    if (count > cursor->size - cursor->position)
        cursor_fail(cursor, "a count exceeds its size");
    return cursor->fault ? 0 : count;
}

uint32_t cursor_index(Cursor *cursor, uint32_t limit)
{
    uint32_t index = cursor_number(cursor);
    if (index >= limit)
        cursor_fail(cursor, "an index is out of range");
    return cursor->fault ? 0 : index;
}
