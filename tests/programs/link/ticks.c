/* Swaps while the ticking card interrupts. ticks_handler.s serves, unless SET_IRQ is defined. */
#include <6502.h>
#include <stdio.h>

#define CONTROL (*(volatile unsigned char *)0xC0C1)
#define ACKNOWLEDGE (*(volatile unsigned char *)0xC0C2)

volatile unsigned ticks;
unsigned total;

void count_tick(void)
{
    ++ticks;
}

#ifdef SET_IRQ
static unsigned char stack[64];

unsigned char on_interrupt(void)
{
    if (ACKNOWLEDGE < 0x80)
        return IRQ_NOT_HANDLED;
    count_tick();
    return IRQ_HANDLED;
}
#endif

/* Long enough for a copy to take several ticks. */
#define TIMES_8(statement)                                                                         \
    statement statement statement statement statement statement statement statement
#define ADD(amount) TIMES_8(TIMES_8(total += (amount);))

void add_one(void)
{
    ADD(1)
}

void add_ten(void)
{
    ADD(10)
}

int main(void)
{
    unsigned char i;
#ifdef SET_IRQ
    set_irq(on_interrupt, stack, sizeof stack);
#endif
    CONTROL = 1;
    for (i = 0; i < 20; ++i) {
        add_one();
        add_ten();
    }
    CONTROL = 0;
    printf("TOTAL %u TICKS %u\n", total, ticks);
    return 0;
}
