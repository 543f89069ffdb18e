// A member that is read must export the names by which it was found.

#include "fuzz.h"
#include "object/library.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Diagnostics *diag = fuzz_diagnostics();
    g_autoptr(GBytes) bytes = g_bytes_new_static(data, size);
    if (!library_recognise(bytes))
        return 0;
    g_autoptr(GPtrArray) members = library_read("a.lib", bytes, diag);
    if (!fuzz_accepted(members, diag))
        return 0;
    for (unsigned i = 0; i < members->len; i++) {
        const Member *member = members->pdata[i];
        g_autoptr(Object) object = member_read(member, diag);
        if (!fuzz_accepted(object, diag))
            continue;
        g_assert(object->exports->len == member->exports->len);
        for (unsigned j = 0; j < object->exports->len; j++)
            g_assert(g_str_equal(g_array_index(object->exports, Symbol, j).name,
                                 member->exports->pdata[j]));
    }
    return 0;
}
