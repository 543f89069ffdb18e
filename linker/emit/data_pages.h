// NAME.PAGES, once ld65 has written the far data. runtime/cc65/far_format.inc describes it.
#pragma once

#include "graph/far_data.h"

// Fills in the file's header. The root needs the same FAR_HEADER_SIZE bytes at SYMBOL_FAR_HEADER.
void data_pages_seal(uint8_t *file, size_t size);

// Appends the map's table of the FarItems.
void data_pages_describe(GString *map, const GArray *items, const uint8_t *file);
