/*
 * Overlays declared as in Turbo Pascal 3.
 *
 *     ovl65 link -O -o out/TURBO samples/turbo/turbo.c
 *     ovl65 run out/TURBO
 *
 * One and Two take turns in one area and are stored in TURBO.000. The ordinary routine stays in
 * memory. Three has an area of its own, and the file TURBO.001.
 */
#include <ovl65.h>
#include <stdio.h>

OVERLAY_BEGIN

void One(void)
{
    puts("One");
}

void Two(void)
{
    /* Turbo Pascal forbids this call: One is loaded over Two, which must then be loaded again. */
    fputs("Two calls ", stdout);
    One();
    puts("Two is back");
}

OVERLAY_END

void Ordinary(void)
{
    puts("Ordinary");
}

OVERLAY_BEGIN

void Three(void)
{
    puts("Three");
}

OVERLAY_END

int main(void)
{
    One();
    Two();
    Ordinary();
    Three();
    return 0;
}
