// Bounded reading of cc65's integer encodings. After a fault every read gives 0, so a parser
// checks once, at its end.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    const uint8_t *data;
    size_t size;
    size_t position;
    const char *fault; // the first thing that was wrong
} Cursor;

void cursor_fail(Cursor *cursor, const char *fault);
void cursor_seek(Cursor *cursor, size_t position);
// NULL if fewer bytes are left.
const uint8_t *cursor_bytes(Cursor *cursor, size_t count);
// A little-endian number of 1 to 4 bytes.
uint32_t cursor_fixed(Cursor *cursor, unsigned width);
// Seven bits a byte, low bits first.
uint32_t cursor_number(Cursor *cursor);
// A number of items that take at least a byte each.
uint32_t cursor_count(Cursor *cursor);
// A number below `limit`.
uint32_t cursor_index(Cursor *cursor, uint32_t limit);
