/* Each call is made twice: the first finds its routine evicted, the second loaded. */
#include <ovl65.h>
#include <stdarg.h>
#include <stdio.h>

OVERLAY_BEGIN

unsigned long swap_halves(unsigned long value)
{
    return value << 16 | value >> 16;
}

long __cdecl__ weigh(char small, int middle, long large)
{
    return small + 10L * middle + 100 * large;
}

/* The number of argument bytes arrives in Y. */
long add_all(int count, ...)
{
    long sum = 0;
    va_list list;
    va_start(list, count);
    while (count--)
        sum += va_arg(list, long);
    va_end(list);
    return sum;
}

void from_an_overlay(void)
{
    printf("%08lX ", swap_halves(0x89ABCDEFUL));
    printf("%ld ", weigh(1, -2, 70000L));
    printf("%ld\n", add_all(2, 100000L, -1L));
}

OVERLAY_END

int main(void)
{
    unsigned char i;
    for (i = 0; i < 2; ++i)
        printf("%08lX\n", swap_halves(0x12345678UL));
    for (i = 0; i < 2; ++i)
        printf("%ld\n", weigh(3, 20, 100000L));
    for (i = 0; i < 2; ++i)
        printf("%ld\n", add_all(3, 100000L, 20000L, 3L));
    from_an_overlay();
    return 0;
}
