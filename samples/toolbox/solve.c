/* solve: up to four linear equations with whole coefficients, answered in exact fractions. */
#include "toolbox.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_UNKNOWNS 4
#define CONSTANT MAX_UNKNOWNS /* the column of the right-hand side */
#define COLUMNS (MAX_UNKNOWNS + 1)

static int32_t rows[MAX_UNKNOWNS][COLUMNS];
static char names[MAX_UNKNOWNS + 1];

static int32_t gcd(int32_t a, int32_t b)
{
    return b ? gcd(b, a % b) : (int32_t)labs(a);
}

static int32_t checked_product(int32_t a, int32_t b)
{
    if (a && labs(b) > INT32_MAX / 2 / labs(a))
        fail("the numbers grow too large");
    return a * b;
}

static int next_unknown(void)
{
    int name = tolower(*cursor);
    int column = 0;
    ++cursor;
    while (names[column] && names[column] != name)
        ++column;
    if (column == MAX_UNKNOWNS)
        fail("more than %d unknowns", MAX_UNKNOWNS);
    names[column] = (char)name;
    return column;
}

static void read_side(int32_t *row, int is_right)
{
    do {
        int is_negative = accept('-') != is_right;
        int32_t factor = isalpha(peek()) ? 1 : next_number(0, 1000000);
        if (is_negative)
            factor = -factor;
        accept('*');
        if (isalpha(peek()))
            row[next_unknown()] += factor;
        else
            row[CONSTANT] -= factor;
    } while (accept('+') || peek() == '-');
}

static int read_equations(void)
{
    int count = 0;
    memset(rows, 0, sizeof rows);
    memset(names, 0, sizeof names);
    do {
        if (count == MAX_UNKNOWNS)
            fail("more than %d equations", MAX_UNKNOWNS);
        read_side(rows[count], 0);
        expect('=');
        read_side(rows[count], 1);
        ++count;
    } while (accept(','));
    expect_end();
    return count;
}

/* Clears one column of `row` with a multiple of `pivot`, and keeps the row in lowest terms. */
static void eliminate(int32_t *row, const int32_t *pivot, int column)
{
    int32_t factor = row[column];
    int32_t common = 0;
    int i;
    for (i = 0; i < COLUMNS; ++i) {
        row[i] = checked_product(row[i], pivot[column]) - checked_product(pivot[i], factor);
        common = gcd(common, row[i]);
    }
    for (i = 0; common && i < COLUMNS; ++i)
        row[i] = row[i] / common;
}

static void swap_rows(int a, int b)
{
    int32_t kept[COLUMNS];
    memcpy(kept, rows[a], sizeof kept);
    memmove(rows[a], rows[b], sizeof kept);
    memcpy(rows[b], kept, sizeof kept);
}

static int reduce(int count)
{
    int rank = 0;
    int column, row;
    for (column = 0; names[column]; ++column) {
        for (row = rank; row < count && !rows[row][column];)
            ++row;
        if (row == count)
            continue;
        swap_rows(rank, row);
        for (row = 0; row < count; ++row)
            if (row != rank)
                eliminate(rows[row], rows[rank], column);
        ++rank;
    }
    return rank;
}

static void print_fraction(char name, int32_t above, int32_t below)
{
    int32_t common = gcd(above, below);
    if (below < 0)
        common = -common;
    printf("%c = %ld", name, (long)(above / common));
    if (below != common)
        printf("/%ld", (long)(below / common));
    putchar('\n');
}

void tool_solve(void)
{
    int count = read_equations();
    int rank = reduce(count);
    int row;
    for (row = rank; row < count; ++row)
        if (rows[row][CONSTANT])
            fail("there is no solution");
    if (names[rank])
        fail("there are many solutions");
    for (row = 0; row < rank; ++row)
        print_fraction(names[row], rows[row][CONSTANT], rows[row][row]);
}
