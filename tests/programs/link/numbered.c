/* cc65's own way to mark overlays, with or without the code that loads them. */
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

void second(void);

/* clang-format off */
#pragma code-name(push, "OVERLAY1")
#pragma rodata-name(push, "OVERLAY1")
static const unsigned char primes[] = {2, 3, 5, 7};

unsigned prime(unsigned char index)
{
    return primes[index];
}

void first(void)
{
    printf("FIRST %u\n", prime(1));
    second();
    printf("FIRST AGAIN %u\n", prime(2));
}
#pragma rodata-name(pop)
#pragma code-name(pop)

#pragma code-name(push, "OVERLAY9")
void second(void)
{
    printf("SECOND %u\n", prime(3));
}
#pragma code-name(pop)
/* clang-format on */

int main(void)
{
#ifdef LOADS_ITSELF
    extern char _OVERLAY1_LOAD__[], _OVERLAY1_SIZE__[];
    int file = open("P.1", O_RDONLY);
    if (file < 0 || read(file, _OVERLAY1_LOAD__, (unsigned)_OVERLAY1_SIZE__) < 0)
        return 1;
    close(file);
#endif
    first();
    return 0;
}
