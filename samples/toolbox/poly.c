/* poly: multiplies out a polynomial in x, and gives its derivative and its rational roots. */
#include "big.h"
#include "toolbox.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TERMS 10
#define LARGEST 30000 /* so that a product of two, added to a third, fits 32 bits */
#define MAX_NESTING 5

typedef int32_t Poly[TERMS];

static int nesting;

static void read_sum(Poly sum);

static int32_t checked(int32_t coefficient)
{
    if (labs(coefficient) > LARGEST)
        fail("a coefficient passes %d", LARGEST);
    return coefficient;
}

static int degree(const int32_t *poly)
{
    int power = TERMS - 1;
    while (power > 0 && !poly[power])
        --power;
    return power;
}

static void multiply(Poly product, const int32_t *factor)
{
    Poly result;
    int i, j, first = degree(product), second = degree(factor);
    if (first + second >= TERMS)
        fail("the degree passes %d", TERMS - 1);
    memset(result, 0, sizeof result);
    for (i = 0; i <= first; ++i)
        for (j = 0; j <= second; ++j)
            result[i + j] = checked(result[i + j] + product[i] * factor[j]);
    memcpy(product, result, sizeof result);
}

static void read_factor(Poly product)
{
    Poly factor;
    int power;
    memset(factor, 0, sizeof factor);
    if (accept('(')) {
        read_sum(factor);
        expect(')');
    } else if (accept('x')) {
        factor[1] = 1;
    } else {
        factor[0] = next_number(0, LARGEST);
    }
    for (power = accept('^') ? (int)next_number(0, 15) : 1; power > 0; --power)
        multiply(product, factor);
}

static void read_sum(Poly sum)
{
    Poly product;
    int i;
    if (++nesting > MAX_NESTING)
        fail("that is nested too deeply");
    memset(sum, 0, sizeof(Poly));
    do {
        memset(product, 0, sizeof product);
        product[0] = accept('-') ? -1 : 1;
        do
            read_factor(product);
        while (accept('*') || isalnum(peek()) || *cursor == '(');
        for (i = 0; i < TERMS; ++i)
            sum[i] = checked(sum[i] + product[i]);
    } while (accept('+') || peek() == '-');
    --nesting;
}

static void print_poly(const char *title, const int32_t *poly)
{
    int highest = degree(poly);
    int power;
    fputs(title, stdout);
    for (power = highest; power >= 0; --power) {
        long size = labs(poly[power]);
        if (!size && highest)
            continue;
        if (power < highest)
            fputs(poly[power] < 0 ? " - " : " + ", stdout);
        else if (poly[power] < 0)
            putchar('-');
        if (size != 1 || !power)
            printf("%ld", size);
        if (power)
            putchar('x');
        if (power > 1)
            printf("^%d", power);
    }
    putchar('\n');
}

/* Horner's rule, multiplied through by the powers of the denominator. */
static int is_root(const int32_t *poly, int above, int below)
{
    Big value, scale;
    int power;
    big_set(&value, 0);
    for (power = degree(poly); power >= 0; --power) {
        big_set(&scale, below);
        big_power(&scale, &scale, degree(poly) - power);
        big_scale(&scale, poly[power], 0);
        big_scale(&value, above, 0);
        big_add(&value, &value, &scale);
    }
    return !value.length;
}

static int are_coprime(int a, int b)
{
    return b ? are_coprime(b, a % b) : a == 1;
}

static void try_root(const int32_t *poly, int above, int below)
{
    if (!is_root(poly, above, below))
        return;
    printf("root: %d", above);
    if (below > 1)
        printf("/%d", below);
    putchar('\n');
}

/* A root's numerator divides the lowest coefficient, and its denominator the highest. */
static void print_roots(const int32_t *poly)
{
    const int32_t *lowest = poly;
    int last = (int)labs(poly[degree(poly)]);
    int first, above, below;
    while (!*lowest)
        ++lowest;
    first = (int)labs(*lowest);
    try_root(poly, 0, 1);
    for (above = 1; above <= first; ++above) {
        for (below = 1; first % above == 0 && below <= last; ++below) {
            if (last % below == 0 && are_coprime(above, below)) {
                try_root(poly, above, below);
                try_root(poly, -above, below);
            }
        }
    }
}

void tool_poly(void)
{
    Poly poly, slope;
    int power;
    nesting = 0;
    read_sum(poly);
    expect_end();
    print_poly("= ", poly);
    for (power = 0; power < TERMS; ++power)
        slope[power] = power + 1 < TERMS ? poly[power + 1] * (power + 1) : 0;
    print_poly("slope: ", slope);
    if (degree(poly))
        print_roots(poly);
}
