/* Every way of coming back to a routine that has been evicted meanwhile. */
#include <ovl65.h>
#include <stdio.h>

void through_root(void);
void through_two_in_root(void);
void (*hook)(void);

OVERLAY_BEGIN

/* Longer than its callers, so that it covers their return addresses. */
void evictor(void)
{
    putchar('(');
    putchar('E');
    putchar('V');
    putchar('I');
    putchar('C');
    putchar('T');
    putchar(')');
}

void direct(void)
{
    evictor();
    puts("DIRECT");
}

void by_root(void)
{
    through_two_in_root();
    puts("ROOT");
}

void by_pointer(void)
{
    hook();
    puts("POINTER");
}

/* With -O the call is a jmp, and evictor returns straight to by_tail_call. */
void tail(void)
{
    evictor();
}

void by_tail_call(void)
{
    tail();
    puts("TAIL");
}

OVERLAY_END

void through_root(void)
{
    evictor();
}

void through_two_in_root(void)
{
    through_root();
    putchar(' ');
}

int main(void)
{
    hook = evictor;
    direct();
    by_root();
    by_pointer();
    by_tail_call();
    return 0;
}
