/* Notes both stack pointers in the first and the last of 10,000 calls that each cause a swap. */
#include <ovl65.h>
#include <stdio.h>

unsigned calls;
unsigned char hardware_stack;
int c_stack;

OVERLAY_BEGIN

void ping(char argument)
{
    __asm__("tsx");
    __asm__("stx _hardware_stack");
    c_stack = (int)(&argument - (char *)&calls);
    ++calls;
}

void pong(void)
{
    ++calls;
}

OVERLAY_END

int main(void)
{
    unsigned char first_hardware_stack = 0;
    int first_c_stack = 0;
    while (calls < 10000) {
        ping(0);
        pong();
        if (calls == 2) {
            first_hardware_stack = hardware_stack;
            first_c_stack = c_stack;
        }
    }
    printf("%u CALLS, STACKS GREW BY %d AND %d\n", calls, first_hardware_stack - hardware_stack,
           first_c_stack - c_stack);
    return 0;
}
