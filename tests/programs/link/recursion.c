/* 100 levels leave no room on the 6502's stack for anything but the return addresses. */
#include <ovl65.h>
#include <stdio.h>

unsigned odd_steps(unsigned char depth);

OVERLAY_BEGIN

unsigned even_steps(unsigned char depth)
{
    return depth ? odd_steps(depth - 1) + 1 : 0;
}

unsigned odd_steps(unsigned char depth)
{
    return depth ? even_steps(depth - 1) + 100 : 0;
}

unsigned fibonacci(unsigned char n)
{
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

OVERLAY_END

int main(void)
{
    printf("%u\n", even_steps(100));
    printf("%u\n", fibonacci(12));
    return 0;
}
