// setheaptop and getheaptop, in a program linked with --reserve hgr1.
#include "check.h"

#include <string.h>

#define BLOCKS 12
#define STEPS 1500
#define SLACK 6 // malloc may hand out this much more than was asked for

static struct {
    char *start;
    unsigned size;
} blocks[BLOCKS + 1]; // the last is the latest gap

// A function's own address would be that of its stub.
char *caller(void);

OVERLAY_BEGIN
char *inside_the_area(void)
{
    return caller() + 1;
}
OVERLAY_END

static void expect_refusal(void *address)
{
    void *before = getheaptop();
    ovl_data_error = 0;
    CHECK(setheaptop(address) == -1 && ovl_data_error == OVL_BAD_ARGUMENT);
    CHECK(getheaptop() == before);
}

static void by_hand(void)
{
    char on_stack, *low, *high, *top, *later;
    CHECK(getheaptop() == NULL);
    expect_refusal(NULL);
    expect_refusal(&on_stack);
    expect_refusal(&on_stack - 500);
    expect_refusal(blocks);
    expect_refusal((void *)0x2000);
    expect_refusal((void *)0x3FFF);
    expect_refusal((void *)0xD400);
    expect_refusal(inside_the_area());

    low = malloc(100);
    high = malloc(100);
    top = getheaptop();
    CHECK(top == high + 100);
    free(low);
    expect_refusal(top - 1);
    CHECK(setheaptop(top + 1000) == 0 && getheaptop() == top + 1000);
    later = malloc(10);
    CHECK(later > top + 1000 && later < top + 1010);
    expect_refusal(top);
    free(later);
    CHECK(setheaptop(top) == 0);
    free(high);
    CHECK(setheaptop(low) == 0 && getheaptop() == low);
}

static char *end_of_live_blocks(char *floor)
{
    unsigned char i;
    for (i = 0; i < BLOCKS; ++i)
        if (blocks[i].start && blocks[i].start + blocks[i].size > floor)
            floor = blocks[i].start + blocks[i].size;
    return floor;
}

static void expect_intact(unsigned char i)
{
    unsigned at;
    for (at = 0; at < blocks[i].size; ++at)
        CHECK(blocks[i].start[at] == i);
}

static void move_top(char *floor)
{
    char *live_end = end_of_live_blocks(floor);
    char *address = live_end + rand() % 120 - 30;
    if (address < floor)
        return;
    expect_intact(BLOCKS);
    if (setheaptop(address) != 0) {
        CHECK(address < live_end + SLACK || ovl_data_error == OVL_NO_MEMORY);
        return;
    }
    CHECK(address >= live_end);
    blocks[BLOCKS].start = live_end + SLACK;
    blocks[BLOCKS].size = address > live_end + SLACK ? address - live_end - SLACK : 0;
    memset(blocks[BLOCKS].start, BLOCKS, blocks[BLOCKS].size);
    live_end = malloc(1);
    CHECK(live_end > address);
    free(live_end);
}

// Blocks and gaps keep their bytes whatever happens around them.
static void at_random(void)
{
    char *floor = getheaptop();
    unsigned step;
    for (step = 0; step < STEPS; ++step) {
        unsigned char i = rand() % (BLOCKS + 2);
        if (i >= BLOCKS) {
            move_top(floor);
        } else if (blocks[i].start) {
            expect_intact(i);
            free(blocks[i].start);
            blocks[i].start = NULL;
        } else if (step % 200 < 120) {
            blocks[i].size = 1 + rand() % 40;
            CHECK(blocks[i].start = malloc(blocks[i].size));
            memset(blocks[i].start, i, blocks[i].size);
        }
    }
}

int main(void)
{
    by_hand();
    at_random();
    puts("heap ok");
    return 0;
}
