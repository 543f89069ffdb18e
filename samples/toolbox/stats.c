/* stats: a summary and a histogram of numbers with up to two decimal places. */
#include "big.h"
#include "toolbox.h"

#include <stdio.h>
#include <stdlib.h>

#define MAX_VALUES 40
#define LARGEST 100000000L
#define BARS 5

static int32_t values[MAX_VALUES];
static int count;

static int compare_values(const void *a, const void *b)
{
    int32_t left = *(const int32_t *)a;
    int32_t right = *(const int32_t *)b;
    return left < right ? -1 : left > right;
}

static void report(const char *name, const Big *value)
{
    printf("%-10s", name);
    big_print(value, 4);
    putchar('\n');
}

/* Interpolates between the two values on either side. */
static void report_quartile(const char *name, int quarters)
{
    int position = quarters * (count - 1);
    int32_t below = values[position / 4];
    int32_t above = values[(position + 3) / 4];
    Big value;
    big_set(&value, 4 * below + (above - below) * (position % 4));
    big_scale(&value, 25, 0);
    report(name, &value);
}

static void report_moments(void)
{
    static Big sum, squares, term;
    int i;
    big_set(&sum, 0);
    big_set(&squares, 0);
    for (i = 0; i < count; ++i) {
        big_set(&term, values[i]);
        big_scale(&term, 100, 0);
        big_add(&sum, &sum, &term);
        big_multiply(&term, &term, &term);
        big_add(&squares, &squares, &term);
    }
    report("sum", &sum);
    big_set(&term, count);
    big_divide_rounded(&term, &sum, &term);
    report("mean", &term);
    big_scale(&squares, count, 0);
    big_multiply(&sum, &sum, &sum);
    big_subtract(&squares, &squares, &sum);
    big_set(&term, count * (count - 1));
    big_divide(&squares, NULL, &squares, &term);
    big_root(&squares, &squares);
    report("deviation", &squares);
}

static void print_histogram(void)
{
    int32_t width = (values[count - 1] - values[0]) / BARS + 1;
    int32_t start = values[0];
    int i = 0;
    for (; i < count; start += width) {
        print_cents(start, 11);
        fputs(" :", stdout);
        for (; i < count && values[i] < start + width; ++i)
            putchar('*');
        putchar('\n');
    }
}

void tool_stats(void)
{
    for (count = 0; peek(); ++count) {
        int32_t value = next_decimal(2);
        if (count == MAX_VALUES || value > LARGEST || value < -LARGEST)
            fail("give up to %d numbers, none beyond a million", MAX_VALUES);
        values[count] = value;
        accept(',');
    }
    if (count < 2)
        fail("give two numbers or more");
    qsort(values, count, sizeof values[0], compare_values);
    report_moments();
    report_quartile("least", 0);
    report_quartile("lower", 1);
    report_quartile("median", 2);
    report_quartile("upper", 3);
    report_quartile("most", 4);
    print_histogram();
}
