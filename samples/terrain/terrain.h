/* The world, the screen, and the three jobs that take turns in one overlay area. */
#ifndef TERRAIN_H
#define TERRAIN_H

#define WORLD_COLUMNS 256
#define WORLD_ROWS 384 /* 96 KB of heights; the edges wrap round */
#define VIEW_ROWS 160
#define SEA_LEVEL 96

/* A row of heights, until the next paging call. `mode` is OVL_READ or OVL_WRITE. */
unsigned char *world_row(unsigned row, unsigned char mode);

/* The 40 bytes of a hi-res line. */
unsigned char *screen_line(unsigned char y);

void make_world(unsigned seed);
void draw_map(unsigned top);
void draw_ridges(unsigned top);

#endif
