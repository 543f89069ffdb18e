// What is unwrapped must come back the same after being wrapped again.

#include "disk/applesingle.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Diagnostics *diag = fuzz_diagnostics();
    g_autoptr(GBytes) bytes = g_bytes_new_static(data, size);
    g_autoptr(ProdosFile) file = applesingle_parse(bytes, "a.as", diag);
    if (!fuzz_accepted(file, diag))
        return 0;
    g_autoptr(GBytes) wrapped = applesingle_build(file);
    g_autoptr(ProdosFile) again = applesingle_parse(wrapped, "b.as", diag);
    g_assert(again && again->type == file->type && again->aux_type == file->aux_type);
    g_assert(g_bytes_equal(again->data, file->data));
    return 0;
}
