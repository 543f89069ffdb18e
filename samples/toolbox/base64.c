/* encode, decode: base 64. It needs a machine that has lower case. */
#include "toolbox.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

void tool_encode(void)
{
    const char *next = rest_of_line();
    int left, i;
    for (left = (int)strlen(next); left > 0; left -= 3) {
        uint32_t group = 0;
        for (i = 0; i < 3; ++i) {
            group <<= 8;
            if (i < left)
                group += (uint8_t)*next++;
        }
        for (i = 0; i < 4; ++i)
            putchar(i <= left ? alphabet[(unsigned)(group >> (18 - 6 * i)) & 63] : '=');
    }
    putchar('\n');
}

void tool_decode(void)
{
    const char *next = rest_of_line();
    unsigned bits = 0;
    int count = 0;
    cursor += strspn(next, alphabet);
    cursor += strspn(cursor, "=");
    expect_end();
    for (; *next && strchr(alphabet, *next); ++next) {
        bits = bits << 6 | (unsigned)(strchr(alphabet, *next) - alphabet);
        count += 6;
        if (count >= 8) {
            uint8_t byte;
            count -= 8;
            byte = (uint8_t)(bits >> count);
            if (byte < 128 && isprint(byte))
                putchar(byte);
            else
                printf("<%02X>", byte);
        }
    }
    putchar('\n');
}
