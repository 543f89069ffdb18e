// Unpacks each case in the file CASES, and compares it with the unit that follows it there.

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define GUARD 0xA5

extern unsigned char *address;
extern unsigned length;
extern unsigned char saved_low, saved_high;

// Returns the error, or 0.
unsigned char fetch(void);
unsigned char read_packed(void);

static unsigned char space[8192 + 258], expected[8192];
static int cases;

unsigned char read_packed(void)
{
    return read(cases, address, length) == length ? 0 : 0x4C;
}

int main(void)
{
    static struct {
        unsigned size, saved;
        unsigned char alignment;
    } header;
    unsigned count = 0;
    cases = open("CASES", O_RDONLY);
    while (read(cases, &header, sizeof header) == sizeof header) {
        unsigned char *unit = space + 1 + header.alignment, error;
        memset(unit - 1, GUARD, header.size + 2);
        address = unit;
        length = header.size;
        saved_low = header.saved;
        saved_high = header.saved >> 8;
        error = fetch();
        if (error) {
            printf("error %x\n", error);
            break;
        }
        read(cases, expected, header.size);
        if (memcmp(unit, expected, header.size) != 0 || unit[-1] != GUARD ||
            unit[header.size] != GUARD) {
            break;
        }
        ++count;
    }
    printf("%u right\n", count);
    return 0;
}
