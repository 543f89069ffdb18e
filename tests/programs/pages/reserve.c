// Uses all the memory that it can get, and checks that FIRST to LAST stays as it was painted.
#include "check.h"

#include <string.h>

#ifndef FIRST
#define FIRST 0x300
#define LAST 0x3CF
#endif
#define PAINT 0xA5

static char table[6000];
OVL_FAR_STRING(greeting, "far ok\n");

OVERLAY_BEGIN
void store(ovl_array *array)
{
    CHECK(ovl_array_fill(array, 0, 3000, "12345") == 0);
}

void load(ovl_array *array)
{
    CHECK(memcmp(ovl_array_ref(array, 102, OVL_READ), "12345", 5) == 0);
}
OVERLAY_END

int main(void)
{
    unsigned size, total = 0;
    unsigned char *at;
    ovl_array *array;
    memset((void *)FIRST, PAINT, LAST - FIRST + 1);
    CHECK(array = ovl_array_open("A", 5, 3000));
    ovl_far_print(OVL_FAR(greeting));
    memset(table, 1, sizeof table);
    for (size = 0x4000; size; size /= 2)
        for (; (at = malloc(size)) != NULL; total += size)
            memset(at, 0, size);
    store(array);
    load(array);
    store(array);
    for (at = (unsigned char *)FIRST; at <= (unsigned char *)LAST; ++at)
        CHECK(*at == PAINT);
    printf("%u bytes\n", total);
    return 0;
}
