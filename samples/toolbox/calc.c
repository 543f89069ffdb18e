/* calc: + - * / % ^ ! on big numbers, sqrt, gcd, lcm, choose, fib and the variables x, y, z. */
#include "big.h"
#include "toolbox.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#define STACK_SIZE 8
#define MAX_NESTING 8

static Big variables[3];
static Big stack[STACK_SIZE];
static int height;
static int nesting;

static void sum(void);

static Big *push(void)
{
    if (height == STACK_SIZE)
        fail("that is nested too deeply");
    return &stack[height++];
}

static Big *top(void)
{
    return &stack[height - 1];
}

static Big *pop(void)
{
    return &stack[--height];
}

static void factorial(Big *number)
{
    int32_t n = big_value(number);
    if (n < 0)
        fail("a negative number has no factorial");
    for (big_set(number, 1); n > 1; --n)
        big_scale(number, n, 0);
}

static void fibonacci(Big *number)
{
    int32_t n = big_value(number);
    Big *before = push();
    big_set(number, 0);
    big_set(before, 1);
    for (; n > 0; --n) {
        big_add(number, number, before);
        big_subtract(before, number, before);
    }
    pop();
}

static void choose(Big *result, Big *other)
{
    int32_t n = big_value(result);
    int32_t k = big_value(other);
    int32_t i;
    big_set(result, k >= 0 && k <= n);
    if (k > n / 2)
        k = n - k;
    for (i = 1; i <= k; ++i) {
        big_scale(result, n - k + i, 0);
        big_set(other, i);
        big_divide(result, NULL, result, other);
    }
}

static void least_multiple(Big *result, Big *other)
{
    Big divisor;
    big_gcd(&divisor, result, other);
    if (divisor.length)
        big_divide(other, NULL, other, &divisor);
    big_multiply(result, result, other);
    result->is_negative = 0;
}

static void root(Big *number)
{
    big_root(number, number);
}

static void greatest_divisor(Big *result, Big *other)
{
    big_gcd(result, result, other);
}

typedef struct {
    const char *name;
    void (*of_one)(Big *);
    void (*of_two)(Big *, Big *);
} Function;

static const Function functions[] = {{"sqrt", root, NULL},
                                     {"fib", fibonacci, NULL},
                                     {"gcd", NULL, greatest_divisor},
                                     {"lcm", NULL, least_multiple},
                                     {"choose", NULL, choose}};

static void call(const char *name)
{
    const Function *function = functions;
    while (strcmp(function->name, name) != 0)
        if (++function == functions + COUNT_OF(functions))
            fail("'%s' is not known", name);
    expect('(');
    sum();
    if (function->of_one) {
        function->of_one(top());
    } else {
        Big *second;
        expect(',');
        sum();
        second = pop();
        function->of_two(top(), second);
    }
    expect(')');
}

static void operand(void)
{
    if (accept('(')) {
        sum();
        expect(')');
    } else if (isdigit(peek())) {
        big_set(push(), 0);
        for (; isdigit(*cursor); ++cursor)
            big_scale(top(), 10, *cursor - '0');
    } else if (isalpha(peek())) {
        const char *name = next_word();
        if (name[0] >= 'x' && !name[1])
            memcpy(push(), &variables[name[0] - 'x'], sizeof(Big));
        else
            call(name);
    } else {
        fail("expected a number at '%s'", cursor);
    }
}

static void power(void)
{
    if (++nesting > MAX_NESTING)
        fail("that is nested too deeply");
    if (accept('-')) {
        power();
        big_negate(top());
    } else {
        operand();
        while (accept('!'))
            factorial(top());
        if (accept('^')) {
            int32_t exponent;
            power();
            exponent = big_value(pop());
            big_power(top(), top(), exponent);
        }
    }
    --nesting;
}

static void product(void)
{
    power();
    while (peek() && strchr("*/%", *cursor)) {
        char sign = *cursor++;
        Big *right;
        power();
        right = pop();
        if (sign == '*')
            big_multiply(top(), top(), right);
        else if (sign == '/')
            big_divide(top(), NULL, top(), right);
        else
            big_divide(NULL, top(), top(), right);
    }
}

static void sum(void)
{
    product();
    while (peek() == '+' || *cursor == '-') {
        char sign = *cursor++;
        Big *right;
        product();
        right = pop();
        if (sign == '-')
            big_negate(right);
        big_add(top(), top(), right);
    }
}

void tool_calc(void)
{
    Big *target = NULL;
    if (strchr(cursor, '=')) {
        const char *name = next_word();
        if (name[0] < 'x' || name[1])
            fail("the variables are x, y and z");
        target = &variables[name[0] - 'x'];
        expect('=');
    }
    height = nesting = 0;
    sum();
    expect_end();
    if (target)
        memcpy(target, top(), sizeof(Big));
    big_print(top(), 0);
    putchar('\n');
}
