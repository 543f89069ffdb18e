/* Big numbers, by the methods taught at school. */
#include "big.h"
#include "toolbox.h"

#include <stdio.h>
#include <string.h>

static void trim(Big *number)
{
    while (number->length && !number->pairs[number->length - 1])
        --number->length;
    if (!number->length)
        number->is_negative = 0;
}

static void push_pair(Big *number, unsigned pair)
{
    if (number->length == BIG_PAIRS)
        fail("more than %d digits", 2 * BIG_PAIRS);
    number->pairs[number->length] = (uint8_t)pair;
    ++number->length;
}

static int pair_at(const Big *number, int place)
{
    return place < number->length ? number->pairs[place] : 0;
}

void big_set(Big *result, int32_t value)
{
    result->is_negative = value < 0;
    result->length = 0;
    if (value < 0)
        value = -value;
    for (; value; value /= 100)
        push_pair(result, (unsigned)(value % 100));
}

int32_t big_value(const Big *number)
{
    int32_t value = 0;
    int place = number->length;
    while (place--) {
        if (value >= INT32_MAX / 100)
            fail("that number is too large");
        value = value * 100 + number->pairs[place];
    }
    return number->is_negative ? -value : value;
}

void big_negate(Big *number)
{
    number->is_negative = number->length && !number->is_negative;
}

int big_compare_sizes(const Big *a, const Big *b)
{
    int place = a->length;
    if (a->length != b->length)
        return (int)a->length - (int)b->length;
    while (place--)
        if (a->pairs[place] != b->pairs[place])
            return pair_at(a, place) - pair_at(b, place);
    return 0;
}

void big_add(Big *result, const Big *a, const Big *b)
{
    const Big *larger = big_compare_sizes(a, b) < 0 ? b : a;
    const Big *smaller = larger == a ? b : a;
    int signs_differ = a->is_negative != b->is_negative;
    int place, carry = 0;
    Big sum;
    sum.is_negative = larger->is_negative;
    sum.length = 0;
    for (place = 0; place < larger->length || carry; ++place) {
        int other = pair_at(smaller, place);
        int pair = pair_at(larger, place) + carry + (signs_differ ? -other : other);
        carry = 0;
        if (pair < 0) {
            pair += 100;
            carry = -1;
        } else if (pair >= 100) {
            pair -= 100;
            carry = 1;
        }
        push_pair(&sum, pair);
    }
    trim(&sum);
    *result = sum;
}

void big_subtract(Big *result, const Big *a, const Big *b)
{
    Big opposite;
    opposite = *b;
    big_negate(&opposite);
    big_add(result, a, &opposite);
}

void big_multiply(Big *result, const Big *a, const Big *b)
{
    static Big product;
    int place, i;
    uint32_t column = 0;
    product.is_negative = a->is_negative != b->is_negative;
    product.length = 0;
    for (place = 0; place + 1 < a->length + b->length || column; ++place) {
        for (i = place < b->length ? 0 : place - b->length + 1; i <= place && i < a->length; ++i)
            column += (unsigned)a->pairs[i] * b->pairs[place - i];
        push_pair(&product, (unsigned)(column % 100));
        column /= 100;
    }
    trim(&product);
    *result = product;
}

void big_scale(Big *number, int32_t factor, int32_t addend)
{
    Big small;
    big_set(&small, factor);
    big_multiply(number, number, &small);
    big_set(&small, addend);
    big_add(number, number, &small);
}

static void bring_down(Big *number, uint8_t pair)
{
    push_pair(number, 0);
    memmove(number->pairs + 1, number->pairs, number->length - 1);
    number->pairs[0] = pair;
    trim(number);
}

/* Takes `step` from `rest` as often as it goes, which is at most nine times. */
static uint8_t exhaust(Big *rest, const Big *step)
{
    uint8_t times = 0;
    for (; big_compare_sizes(rest, step) >= 0; ++times)
        big_add(rest, rest, step);
    return times;
}

void big_divide(Big *quotient, Big *remainder, const Big *a, const Big *b)
{
    static Big whole, rest, ones, tens;
    int place = a->length;
    if (!b->length)
        fail("division by zero");
    ones = *b;
    ones.is_negative = 1;
    tens = ones;
    big_scale(&tens, 10, 0);
    big_set(&rest, 0);
    whole.length = a->length;
    while (place--) {
        uint8_t high;
        bring_down(&rest, a->pairs[place]);
        high = exhaust(&rest, &tens);
        whole.pairs[place] = (uint8_t)(10 * high + exhaust(&rest, &ones));
    }
    whole.is_negative = a->is_negative != b->is_negative;
    rest.is_negative = a->is_negative;
    trim(&whole);
    trim(&rest);
    if (quotient)
        *quotient = whole;
    if (remainder)
        *remainder = rest;
}

void big_divide_rounded(Big *result, const Big *a, const Big *b)
{
    Big rest;
    int32_t away = a->is_negative != b->is_negative ? -1 : 1;
    Big whole;
    big_divide(&whole, &rest, a, b);
    big_add(&rest, &rest, &rest);
    if (big_compare_sizes(&rest, b) >= 0)
        big_scale(&whole, 1, away);
    *result = whole;
}

void big_power(Big *result, const Big *base, int32_t exponent)
{
    Big square;
    if (exponent < 0)
        fail("the exponent is negative");
    square = *base;
    big_set(result, 1);
    while (exponent) {
        if (exponent & 1)
            big_multiply(result, result, &square);
        exponent >>= 1;
        if (exponent)
            big_multiply(&square, &square, &square);
    }
}

/* A digit for each pair, found by taking away successive odd numbers. */
void big_root(Big *result, const Big *square)
{
    static Big root, rest, odd;
    int place = square->length;
    if (square->is_negative)
        fail("a negative number has no root");
    big_set(&root, 0);
    big_set(&rest, 0);
    while (place--) {
        int digit = 0;
        bring_down(&rest, square->pairs[place]);
        odd = root;
        big_scale(&odd, 20, 1);
        for (; big_compare_sizes(&rest, &odd) >= 0; ++digit) {
            big_subtract(&rest, &rest, &odd);
            big_scale(&odd, 1, 2);
        }
        big_scale(&root, 10, digit);
    }
    *result = root;
}

void big_gcd(Big *result, const Big *a, const Big *b)
{
    Big divisor, rest;
    divisor = *b;
    *result = *a;
    while (divisor.length) {
        big_divide(NULL, &rest, result, &divisor);
        *result = divisor;
        divisor = rest;
    }
    result->is_negative = 0;
}

static int digit_at(const Big *number, int place)
{
    int pair = pair_at(number, place / 2);
    return place & 1 ? pair / 10 : pair % 10;
}

void big_print(const Big *number, int places)
{
    int place = 2 * number->length + places;
    int lowest = 0;
    while (place > places && !digit_at(number, place))
        --place;
    while (lowest < places && !digit_at(number, lowest))
        ++lowest;
    if (number->is_negative)
        putchar('-');
    for (; place >= lowest; --place) {
        if (place == places - 1)
            putchar('.');
        putchar('0' + digit_at(number, place));
    }
}
