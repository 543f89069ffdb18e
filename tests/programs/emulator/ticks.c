/* Counts the ticking card's interrupts, the second time with some masked. */
#include <6502.h>
#include <stdio.h>

#define CONTROL (*(unsigned char *)0xC0C1)
#define ACKNOWLEDGE (*(volatile unsigned char *)0xC0C2)

static unsigned char stack[64];
static volatile unsigned char ticks;

static unsigned char on_interrupt(void)
{
    if (ACKNOWLEDGE < 0x80)
        return IRQ_NOT_HANDLED;
    if (++ticks == 100)
        CONTROL = 0;
    return IRQ_HANDLED;
}

int main(void)
{
    unsigned i;
    set_irq(on_interrupt, stack, sizeof stack);
    CONTROL = 1;
    while (ticks < 50)
        fclose(fopen("TICKS.SYSTEM", "r"));
    if (getchar() == 'm') {
        SEI();
        for (i = 0; i < 2000; ++i) {
        }
        CLI();
    }
    while (ticks < 100) {
    }
    printf("%u\n", ticks);
    return 0;
}
