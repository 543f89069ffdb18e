// An object that is read must be safe to walk, and must survive being written and read again.

#include "fuzz.h"
#include "object/inputs.h"

#include <string.h>

static void check_round_trip(const Object *object, Diagnostics *diag)
{
    g_autoptr(GBytes) written = object_write(object);
    g_autoptr(Object) again =
        object_read("a.o", g_bytes_get_data(written, NULL), g_bytes_get_size(written), diag);
    g_assert(again && again->sections->len == object->sections->len);
    g_assert(again->imports->len == object->imports->len);
    g_assert(again->exports->len == object->exports->len);
    for (uint32_t i = 0; i < object->sections->len; i++) {
        const GByteArray *before = object_section(object, i)->bytes;
        const GByteArray *after = object_section(again, i)->bytes;
        g_assert(before->len == after->len);
        g_assert(before->len == 0 || memcmp(before->data, after->data, before->len) == 0);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Diagnostics *diag = fuzz_diagnostics();
    Object *object = object_read("a.o", data, size, diag);
    if (!fuzz_accepted(object, diag))
        return 0;
    check_round_trip(object, diag);
    g_autoptr(Inputs) inputs = inputs_new();
    fuzz_accepted(inputs_add_object(inputs, object, ORIGIN_USER, diag), diag);
    return 0;
}
