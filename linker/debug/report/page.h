// What the parts of the report share.
#pragma once

#include "debug/report/costs.h"

typedef struct {
    GString *html;
    const Layout *layout;
    const Costs *costs; // may be NULL
} Page;

// The format is markup, and every argument is escaped as text.
void page_add(Page *page, const char *format, ...) G_GNUC_PRINTF(2, 3);
// A table cell with a bar as long as `part` is of `whole`.
void page_add_bar(Page *page, const char *colour, uint64_t part, uint64_t whole);
// The class that colours a piece of the root.
const char *page_piece_colour(const LayoutPiece *piece);

void page_add_memory_map(Page *page);
void page_add_areas(Page *page);
void page_add_root(Page *page);
