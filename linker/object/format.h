// The framing of cc65's object and library files, the same in 2.19 and in master.
#pragma once

#include <glib.h>
#include <stdint.h>

enum {
    OBJECT_MAGIC = 0x616E7A55,
    OBJECT_VERSION = 0x11,
    OBJECT_HAS_DEBUG_INFO = 0x01,
    LIBRARY_MAGIC = 0x7A55616E,
    LIBRARY_VERSION = 0x0D,
};

// The header gives an offset and a size for each table, in this order.
typedef enum {
    TABLE_OPTIONS,
    TABLE_FILES,
    TABLE_SECTIONS,
    TABLE_IMPORTS,
    TABLE_EXPORTS,
    TABLE_DEBUG_SYMBOLS,
    TABLE_LINES,
    TABLE_STRINGS,
    TABLE_ASSERTIONS,
    TABLE_SCOPES,
    TABLE_SPANS,
    TABLE_COUNT,
} Table;

enum {
    OBJECT_HEADER_SIZE = 8 + 8 * TABLE_COUNT,
    FRAGMENT_KIND_MASK = 0x38,
    FRAGMENT_SIZE_MASK = 0x07,
};

// Seven bits a byte, low bits first.
void append_number(GByteArray *out, uint32_t value);
