/* Overlays that the library calls, and pointers to them. See also callbacks_hooks.s. */
#include <ovl65.h>
#include <stdio.h>
#include <stdlib.h>

/* Not in BSS, which is cleared after the constructors. */
int constructed = -1;

OVERLAY_BEGIN

int key(int value)
{
    return value % 10;
}

void construct(void)
{
    constructed = key(47);
}

void destruct(void)
{
    printf("DESTRUCTOR %d\n", key(19));
}

int compare(const void *a, const void *b)
{
    return key(*(const int *)a) - key(*(const int *)b);
}

void sort_and_print(void)
{
    int values[] = {19, 42, 7, 31, 25};
    unsigned char i;
    qsort(values, 5, sizeof values[0], compare);
    for (i = 0; i < 5; ++i)
        printf("%d ", values[i]);
    putchar('\n');
}

void farewell(void)
{
    printf("ATEXIT %d\n", key(38));
}

int (*address_of_key(void))(int)
{
    return key;
}

OVERLAY_END

int (*stored_key)(int) = key;

int main(void)
{
    printf("CONSTRUCTOR %d\n", constructed);
    atexit(farewell);
    sort_and_print();
    /* Routines at one address differ, and a routine has one address wherever it is taken. */
    printf("%d %d %d\n", stored_key == address_of_key(), (void *)farewell == (void *)compare,
           stored_key(56));
    return 0;
}
