/* longjmp from an overlay to the root, and to an overlay that has been evicted. */
#include <ovl65.h>
#include <setjmp.h>
#include <stdio.h>

jmp_buf in_root, in_overlay;

OVERLAY_BEGIN

void leap(jmp_buf target, int value)
{
    printf("LEAP %d\n", value);
    longjmp(target, value);
}

void descend(int value)
{
    leap(in_overlay, value);
    puts("NOT REACHED");
}

void catch_twice(void)
{
    switch (setjmp(in_overlay)) {
    case 0:
        descend(1);
        break;
    case 1:
        descend(2);
        break;
    default:
        puts("CAUGHT BOTH");
    }
    /* A second setjmp in one routine must resume in its own place. */
    if (setjmp(in_overlay) == 0)
        descend(3);
    leap(in_root, 4);
}

OVERLAY_END

int main(void)
{
    if (setjmp(in_root) == 0)
        catch_twice();
    puts("HOME");
    return 0;
}
