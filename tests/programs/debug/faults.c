// Goes wrong in the way that the first key asks for. The tests name these line numbers.
#include <ovl65.h>
#include <stdio.h>
#include <string.h>

// Hides a call from the linker, which therefore cannot arrange for the caller to be reloaded.
#define TRAMPOLINE ((unsigned char *)0x0300)

int choice;
unsigned total;

void middle(void);

OVERLAY_BEGIN
void first(void)
{
    if (choice == 'e')
        __asm__("jsr $0300");
    else
        middle();
    total += 1;
}

void second(void)
{
    total += 10;
    if (choice == 'b')
        __asm__("brk");
    while (choice == 'l')
        ++total;
}
OVERLAY_END

void middle(void)
{
    second();
}

static void recurse(unsigned char depth)
{
    if (depth)
        recurse(depth - 1);
    __asm__("brk");
}

int main(void)
{
    unsigned char round;
    size_t stub = (size_t)first;
    choice = getchar();
    if (choice == 'r')
        recurse(5);
    TRAMPOLINE[0] = 0x4C;
    *(size_t *)(TRAMPOLINE + 1) = (size_t)second;
    for (round = 0; round < 3; ++round) {
        first();
        // The stub is a jump to the routine now, so this blanks the routine itself.
        if (choice == 'w')
            memset(*(void **)(stub + 1), 0, 4);
    }
#ifdef AREA
    __asm__("jsr %w", AREA);
#endif
    printf("total %u\n", total);
    return 0;
}
