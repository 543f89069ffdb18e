// A layout that is accepted must be safe to search and to draw, and must survive being rewritten.

#include "debug/report/report.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Diagnostics *diag = fuzz_diagnostics();
    g_autoptr(Layout) layout = layout_parse((const char *)data, size, "a.layout", diag);
    if (!fuzz_accepted(layout, diag))
        return 0;
    for (unsigned i = 0; i < layout->pieces->len; i++) {
        const LayoutPiece *piece = layout_piece(layout, i);
        g_autofree char *text =
            layout_describe(layout, (UnitAddress){piece->unit, piece->address + piece->size - 1});
        g_assert(text);
    }
    Range stubs = layout_stubs(layout);
    for (unsigned address = stubs.start; address < stubs.end; address += SLOT_SIZE)
        g_free(layout_describe(layout, (UnitAddress){0, address}));
    g_autoptr(GString) html = report_html(layout, NULL, "");
    g_assert(g_utf8_validate(html->str, -1, NULL));
    g_autoptr(GBytes) written = layout_write(layout);
    g_autoptr(Layout) again =
        layout_parse(g_bytes_get_data(written, NULL), g_bytes_get_size(written), "b.layout", diag);
    g_assert(again);
    return 0;
}
