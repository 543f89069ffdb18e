/* sudoku: reads nine rows, with . or 0 for a blank, and solves them. */
#include "toolbox.h"

#include <stdio.h>
#include <string.h>

#define CELLS 81
#define ALL_DIGITS 0x1FF

/* Digits are bits: 1 is $001 and 9 is $100. */
static unsigned grid[CELLS];
static unsigned in_row[9], in_column[9], in_box[9];

static uint8_t box_of(uint8_t cell)
{
    return cell / 27 * 3 + cell % 9 / 3;
}

static unsigned candidates(uint8_t cell)
{
    return ALL_DIGITS - (in_row[cell / 9] | in_column[cell % 9] | in_box[box_of(cell)]);
}

static void set_cell(uint8_t cell, unsigned digit)
{
    unsigned change = digit - grid[cell];
    in_row[cell / 9] += change;
    in_column[cell % 9] += change;
    in_box[box_of(cell)] += change;
    grid[cell] = digit;
}

static uint8_t count_bits(unsigned bits)
{
    uint8_t count = 0;
    for (; bits; bits &= bits - 1)
        ++count;
    return count;
}

/* The blank with the fewest candidates, or CELLS if there is none. */
static uint8_t tightest_cell(void)
{
    uint8_t cell, best = CELLS, fewest = 10;
    for (cell = 0; cell < CELLS && fewest > 1; ++cell) {
        uint8_t count;
        if (grid[cell])
            continue;
        count = count_bits(candidates(cell));
        if (count < fewest) {
            fewest = count;
            best = cell;
        }
    }
    return best;
}

/* The choices are kept in arrays: 81 levels of recursion would fill the 6502's stack. */
static int solve(void)
{
    static uint8_t chosen[CELLS];
    static unsigned untried[CELLS];
    int depth = 0;
    uint8_t cell;
    while ((cell = tightest_cell()) != CELLS) {
        unsigned rest;
        chosen[depth] = cell;
        untried[depth] = candidates(cell);
        while (!untried[depth]) {
            set_cell(chosen[depth], 0);
            if (--depth < 0)
                return 0;
        }
        rest = untried[depth] & (untried[depth] - 1);
        set_cell(chosen[depth], untried[depth] - rest);
        untried[depth] = rest;
        ++depth;
    }
    return 1;
}

static void read_grid(void)
{
    char line[LINE_SIZE];
    uint8_t cell;
    for (cell = 0; cell < CELLS; ++cell)
        set_cell(cell, 0);
    for (cell = 0; cell < CELLS; ++cell) {
        if (cell % 9 == 0 && !read_line(": ", line))
            fail("a grid has nine rows");
        if (peek() >= '1' && *cursor <= '9') {
            unsigned digit = 1U << (*cursor - '1');
            if (!(candidates(cell) & digit))
                fail("that %c clashes with another", *cursor);
            set_cell(cell, digit);
        } else if (*cursor != '.' && *cursor != '0') {
            fail("a row has nine digits or dots");
        }
        ++cursor;
        if (cell % 9 == 8)
            expect_end();
    }
}

void tool_sudoku(void)
{
    uint8_t cell;
    expect_end();
    read_grid();
    if (!solve())
        fail("there is no solution");
    for (cell = 0; cell < CELLS; ++cell) {
        putchar('1' + count_bits(grid[cell] - 1));
        if (cell % 3 == 2)
            putchar(cell % 9 == 8 ? '\n' : ' ');
        if (cell == 26 || cell == 53)
            putchar('\n');
    }
}
