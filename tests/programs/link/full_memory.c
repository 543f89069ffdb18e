/* Fills BSS and every byte of the heap, swaps, and checks them. */
#include <ovl65.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct Block {
    struct Block *next;
    unsigned size;
} Block;

static unsigned char array[9000];
static Block *blocks;
static unsigned wrong;

OVERLAY_BEGIN

void fill(unsigned char *bytes, unsigned size)
{
    while (size--)
        *bytes++ = (unsigned char)(size * 7 + 1);
}

void check(const unsigned char *bytes, unsigned size)
{
    while (size--)
        wrong += *bytes++ != (unsigned char)(size * 7 + 1);
}

void take_heap(void)
{
    unsigned size = 4096;
    while (size >= sizeof(Block)) {
        Block *block = malloc(size);
        if (block) {
            block->next = blocks;
            block->size = size - sizeof(Block);
            blocks = block;
            fill((unsigned char *)(block + 1), block->size);
        } else {
            size -= size > 16 ? size / 2 : 1;
        }
    }
}

OVERLAY_END

int main(void)
{
    const Block *block;
    unsigned taken = 0;
    fill(array, sizeof array);
    take_heap();
    check(array, sizeof array);
    for (block = blocks; block; block = block->next) {
        check((const unsigned char *)(block + 1), block->size);
        fill(array, sizeof array / 100);
        taken += block->size;
    }
    printf("%u WRONG, HEAP %s\n", wrong, taken > 10000 && !malloc(4) ? "FULL" : "SMALL");
    return 0;
}
