/* pi: by Machin's formula, pi = 16 atan(1/5) - 4 atan(1/239). */
#include "big.h"
#include "toolbox.h"

#include <stdio.h>

#define GUARD_DIGITS 6

static void divide_by(Big *result, const Big *number, int32_t divisor)
{
    Big small;
    big_set(&small, divisor);
    big_divide(result, NULL, number, &small);
}

static void add_arctangent(Big *sum, int32_t weight, int32_t inverse, int places)
{
    Big power, term;
    int32_t odd;
    big_set(&power, 10);
    big_power(&power, &power, places);
    big_scale(&power, weight * inverse, 0);
    for (odd = 1; power.length; odd += 2) {
        divide_by(&power, &power, inverse * inverse);
        divide_by(&term, &power, odd);
        big_add(sum, sum, &term);
        big_negate(&power);
    }
}

void tool_pi(void)
{
    int places = (int)next_number(1, 140);
    Big pi, guard;
    expect_end();
    big_set(&pi, 0);
    add_arctangent(&pi, 16, 5, places + GUARD_DIGITS);
    add_arctangent(&pi, -4, 239, places + GUARD_DIGITS);
    big_set(&guard, 10);
    big_power(&guard, &guard, GUARD_DIGITS);
    big_divide_rounded(&pi, &pi, &guard);
    big_print(&pi, places);
    putchar('\n');
}
