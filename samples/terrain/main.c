/* A fractal landscape in hi-res. Its heights are a virtual array, and the code that makes and
 * draws them is in overlays. --reserve keeps all of that out of the picture.
 *
 *     ovl65 link -O --reserve hgr1 -o build/TERRAIN main.c jobs.c
 *     ovl65 run build/TERRAIN
 */
#include "terrain.h"

#include <ovl65.h>

#include <conio.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define SCREEN ((unsigned char *)0x2000)
#define SCREEN_SIZE 0x2000
#define SWITCH(address) (*(volatile unsigned char *)(address) = 0)
#define GRAPHICS 0xC050
#define TEXT 0xC051
#define MIXED 0xC053
#define HIRES 0xC057
#define SCROLL_ROWS 64

static ovl_array *world;

static void fail(void)
{
    SWITCH(TEXT);
    clrscr();
    cputs("WORLD: ");
    cputs(ovl_data_message());
    cgetc();
    exit(EXIT_FAILURE);
}

unsigned char *world_row(unsigned row, unsigned char mode)
{
    unsigned char *heights = ovl_array_ref(world, row % WORLD_ROWS, mode);
    if (!heights)
        fail();
    return heights;
}

unsigned char *screen_line(unsigned char y)
{
    return SCREEN + (y & 7) * 0x400 + (y >> 3 & 7) * 0x80 + (y >> 6) * 40;
}

static void say(const char *text)
{
    cclearxy(0, 21, 40);
    cputsxy(0, 21, text);
}

static void new_world(unsigned seed)
{
    say("MAKING A WORLD TAKES TWO MINUTES...");
    make_world(seed);
    if (ovl_array_flush(world) != 0)
        fail();
}

int main(void)
{
    void (*draw)(unsigned top) = draw_map;
    unsigned top = 0;
    char key;
    memset(SCREEN, 0, SCREEN_SIZE);
    clrscr();
    SWITCH(HIRES);
    SWITCH(MIXED);
    SWITCH(GRAPHICS);

    /* The file stays for the next run. A new one is all zeros, and no height is. */
    world = ovl_array_open("WORLD", WORLD_COLUMNS, WORLD_ROWS);
    if (!world)
        fail();
    if (world_row(WORLD_ROWS - 1, OVL_READ)[1] == 0)
        new_world(1);

    do {
        memset(SCREEN, 0, SCREEN_SIZE);
        say("MAP  RIDGES  UP  DOWN  NEW  QUIT");
        draw(top);
        switch (key = toupper(cgetc())) {
        case 'M':
            draw = draw_map;
            break;
        case 'R':
            draw = draw_ridges;
            break;
        case 'U':
            top = (top + WORLD_ROWS - SCROLL_ROWS) % WORLD_ROWS;
            break;
        case 'D':
            top = (top + SCROLL_ROWS) % WORLD_ROWS;
            break;
        case 'N':
            new_world(*(unsigned *)world_row(top + 1, OVL_READ));
            break;
        }
    } while (key != 'Q');
    SWITCH(TEXT);
    clrscr();
    return EXIT_SUCCESS;
}
