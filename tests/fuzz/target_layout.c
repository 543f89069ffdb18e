// A layout that is read must be safe for `ovl65 where` and `ovl65 report` to walk.

#include "debug/report/report.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Diagnostics *diag = fuzz_diagnostics();
    g_autoptr(Layout) layout = layout_parse((const char *)data, size, "a.layout", diag);
    if (!fuzz_accepted(layout, diag))
        return 0;
    for (unsigned unit = 0; unit < layout->units->len; unit++) {
        g_free(layout_describe(layout, (UnitAddress){unit, layout_unit_range(layout, unit).start}));
        g_free(layout_describe(layout, (UnitAddress){unit, layout_stubs(layout).start}));
    }
    g_string_free(report_html(layout, NULL, ""), TRUE);
    return 0;
}
