/* Tables, literals and static variables of routines that evict one another. */
#include <ovl65.h>
#include <stdio.h>

const char *second_name(void);

OVERLAY_BEGIN

/* As code, the table would be BRK and illegal opcodes. */
unsigned look_up(unsigned char index)
{
    static const unsigned char table[] = {0x00, 0x02, 0x12, 0x22, 0x20, 0x4C};
    return table[index];
}

const char *first_name(void)
{
    return "FIRST";
}

const char *second_name(void)
{
    return "SECOND";
}

/* Holds a pointer to its own table while it is evicted. */
unsigned sum_across_calls(void)
{
    static const unsigned char terms[] = {1, 20, 200};
    const unsigned char *term;
    unsigned sum = 0;
    for (term = terms; term < terms + sizeof terms; ++term)
        sum += look_up(1) * *term;
    return sum;
}

unsigned ticket(void)
{
    static unsigned next = 100;
    static unsigned char calls;
    return next++ + 1000 * ++calls;
}

OVERLAY_END

int main(void)
{
    const char *root = "ROOT";
    const char *first = first_name();
    const char *second = second_name();
    unsigned char i;
    for (i = 0; i < 3; ++i) {
        printf("%02X ", look_up(i + 3));
        printf("%u\n", ticket());
    }
    printf("%u\n", sum_across_calls());
    printf("%s %s %s\n", root, first, second);
    return 0;
}
