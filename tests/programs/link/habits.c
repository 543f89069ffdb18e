/* Calls habits_routines.s between swaps. */
#include <ovl65.h>
#include <stdio.h>

unsigned next_serial(void);
unsigned inline_sum(void);

OVERLAY_BEGIN

void show_serial(void)
{
    printf("%u ", next_serial());
}

void show_sum(void)
{
    printf("%u\n", inline_sum());
}

OVERLAY_END

int main(void)
{
    unsigned char i;
    for (i = 0; i < 3; ++i) {
        show_serial();
        show_sum();
    }
    return 0;
}
