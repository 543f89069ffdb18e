/* Calls overlays from the language card, with the card read-only and then writable. */
#include <ovl65.h>
#include <stdio.h>

unsigned total;

OVERLAY_BEGIN

void add_one(void)
{
    total += 1;
}

void add_ten(void)
{
    total += 10;
}

OVERLAY_END

/* clang-format off */
#pragma data-name(push, "LC")
volatile unsigned char in_card = 42;
#pragma data-name(pop)

/* Neither ROM nor the card's other bank holds this code. */
#pragma code-name(push, "LC")
unsigned char writable_after_misses(void)
{
    unsigned char before = in_card;
    add_one();
    add_ten();
    in_card = before + 1;
    return in_card != before;
}
#pragma code-name(pop)
/* clang-format on */

int main(void)
{
    unsigned char read_only, writable;
    read_only = writable_after_misses();
    read_only += writable_after_misses();
    __asm__("bit $C083");
    __asm__("bit $C083");
    writable = writable_after_misses();
    __asm__("bit $C080");
    printf("%u %u %u %u\n", read_only, writable, in_card, total);
    return 0;
}
