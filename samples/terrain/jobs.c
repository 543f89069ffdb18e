/* The overlays. Each is loaded when it is called, and pages the world in as it goes. */
#include "terrain.h"

#include <ovl65.h>

#include <stdlib.h>
#include <string.h>

#define COARSEST 64
#define MARGIN 2 /* bytes of a line left of the picture */

static int noise[256];
static unsigned char next_noise;

/* A height near the mean of two others. */
static unsigned char between(unsigned sum)
{
    static int height;
    height = (int)(sum / 2) + noise[++next_noise];
    return height < 1 ? 1 : height > 255 ? 255 : height;
}

OVERLAY_BEGIN

/* Midpoint displacement: each pass fills in the points midway between those of the pass before.
 * It works on three rows at once, so two of them are locked. */
void make_world(unsigned seed)
{
    register unsigned char *above, *here, *below;
    static unsigned char x, half, left, right;
    unsigned row;
    srand(seed);
    for (row = 0; row < WORLD_ROWS; row += COARSEST) {
        here = world_row(row, OVL_WRITE);
        x = 0;
        do
            here[x] = 32 + rand() % 192;
        while (x += COARSEST);
    }
    for (half = COARSEST / 2; half; half /= 2) {
        for (row = 0; row < 256; ++row)
            noise[row] = rand() % (3 * half + 2) - 3 * half / 2;
        for (row = 0; row < WORLD_ROWS; row += 2 * half) {
            above = ovl_lock(world_row(row, OVL_WRITE));
            below = ovl_lock(world_row(row + 2 * half, OVL_READ));
            here = world_row(row + half, OVL_WRITE);
            next_noise = rand();
            left = 0;
            do {
                x = left + half;
                right = x + half;
                here[x] = between((above[left] + above[right] + below[left] + below[right]) / 2u);
                here[left] = between(above[left] + below[left]);
                above[x] = between(above[left] + above[right]);
            } while ((left = right) != 0);
            ovl_unlock(above);
            ovl_unlock(below);
        }
    }
}

/* From above: the sea is black, and land is dithered lighter the higher it is. */
void draw_map(unsigned top)
{
    static const unsigned char thresholds[4][4] = {
        {0, 80, 20, 100}, {120, 40, 140, 60}, {30, 110, 10, 90}, {150, 70, 130, 50}};
    register unsigned char *heights, *pixels;
    register const unsigned char *threshold;
    static unsigned char x, y, bit;
    for (y = 0; y < VIEW_ROWS; ++y) {
        heights = world_row(top + y, OVL_READ);
        pixels = screen_line(y) + MARGIN;
        threshold = thresholds[y & 3];
        x = 0;
        bit = 1;
        do {
            if (heights[x] >= SEA_LEVEL + threshold[x & 3])
                *pixels |= bit;
            if ((bit <<= 1) == 0x80) {
                bit = 1;
                ++pixels;
            }
        } while (++x);
    }
}

/* From the south: every fourth row as a skyline, hidden where a nearer one is higher. */
void draw_ridges(unsigned top)
{
    static unsigned char horizon[WORLD_COLUMNS];
    static unsigned char x, y, ground, column, bit;
    register unsigned char *heights;
    memset(horizon, VIEW_ROWS, sizeof horizon);
    for (ground = VIEW_ROWS - 1; ground >= 40; ground -= 4) {
        heights = world_row(top + ground, OVL_READ);
        x = 0;
        column = MARGIN;
        bit = 1;
        do {
            y = ground - (heights[x] > SEA_LEVEL ? (heights[x] - SEA_LEVEL) / 4 : 0);
            if (y < horizon[x]) {
                horizon[x] = y;
                screen_line(y)[column] |= bit;
            }
            if ((bit <<= 1) == 0x80) {
                bit = 1;
                ++column;
            }
        } while (++x);
    }
}

OVERLAY_END
