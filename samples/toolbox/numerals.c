/* factor, base, roman, spell: other ways to write a number. */
#include "big.h"
#include "toolbox.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

static int32_t print_factor(int32_t number, int32_t prime)
{
    int times = 0;
    for (; number % prime == 0; number /= prime)
        ++times;
    if (times)
        printf(" %ld", (long)prime);
    if (times > 1)
        printf("^%d", times);
    return number;
}

void tool_factor(void)
{
    int32_t number = next_number(2, INT32_MAX);
    int32_t trial;
    expect_end();
    printf("%ld =", (long)number);
    number = print_factor(number, 2);
    number = print_factor(number, 3);
    for (trial = 5; trial <= number / trial; trial += 6) {
        number = print_factor(number, trial);
        number = print_factor(number, trial + 2);
    }
    if (number > 1)
        print_factor(number, number);
    putchar('\n');
}

static const char base_digits[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

void tool_base(void)
{
    static char result[LINE_SIZE];
    const char *digits = rest_of_line();
    char *first = result + sizeof result - 1;
    int from;
    static Big number, base, digit;
    while (isalnum(*cursor))
        ++cursor;
    from = (int)next_number(2, 36);
    big_set(&base, next_number(2, 36));
    expect_end();
    for (big_set(&number, 0); isalnum(*digits); ++digits) {
        int value = (int)(strchr(base_digits, toupper(*digits)) - base_digits);
        if (value >= from)
            fail("base %d has no digit %c", from, *digits);
        big_scale(&number, from, value);
    }
    do {
        if (first == result)
            fail("the result is too long");
        big_divide(&number, &digit, &number, &base);
        *--first = base_digits[(int)big_value(&digit)];
    } while (number.length);
    puts(first);
}

static const struct {
    int value;
    char letters[3];
} numerals[] = {{1000, "M"}, {900, "CM"}, {500, "D"}, {400, "CD"}, {100, "C"},
                {90, "XC"},  {50, "L"},   {40, "XL"}, {10, "X"},   {9, "IX"},
                {5, "V"},    {4, "IV"},   {1, "I"}};

static void to_roman(int number, char *letters)
{
    unsigned i;
    *letters = '\0';
    for (i = 0; i < COUNT_OF(numerals); ++i)
        for (; number >= numerals[i].value; number -= numerals[i].value)
            letters += sprintf(letters, "%s", numerals[i].letters);
}

static int from_roman(char *typed)
{
    char letters[20];
    char *next;
    int number = 0;
    unsigned i;
    for (next = typed; isalpha(*next); ++next)
        *next = (char)toupper(*next);
    cursor = next;
    expect_end();
    *next = '\0';
    next = typed;
    for (i = 0; i < COUNT_OF(numerals); ++i) {
        size_t length = strlen(numerals[i].letters);
        for (; number < 4000 && strncmp(next, numerals[i].letters, length) == 0; next += length)
            number += numerals[i].value;
    }
    to_roman(number, letters);
    if (number > 3999 || strcmp(letters, typed) != 0)
        fail("%s is not a Roman numeral", typed);
    return number;
}

void tool_roman(void)
{
    char letters[20];
    if (isalpha(peek())) {
        printf("%d\n", from_roman(cursor));
        return;
    }
    to_roman((int)next_number(1, 3999), letters);
    expect_end();
    puts(letters);
}

static void spell(int32_t number)
{
    static const char *const small[] = {"zero",    "one",     "two",       "three",    "four",
                                        "five",    "six",     "seven",     "eight",    "nine",
                                        "ten",     "eleven",  "twelve",    "thirteen", "fourteen",
                                        "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"};
    static const char *const tens[] = {"twenty", "thirty",  "forty",  "fifty",
                                       "sixty",  "seventy", "eighty", "ninety"};
    static const char *const names[] = {"billion", "million", "thousand", "hundred"};
    static const int32_t sizes[] = {1000000000, 1000000, 1000, 100};
    unsigned i;
    for (i = 0; i < COUNT_OF(sizes); ++i) {
        if (number < sizes[i])
            continue;
        spell(number / sizes[i]);
        printf(" %s", names[i]);
        number %= sizes[i];
        if (!number)
            return;
        putchar(' ');
    }
    if (number < 20)
        fputs(small[(int)number], stdout);
    else if ((int)number % 10)
        printf("%s-%s", tens[(int)number / 10 - 2], small[(int)number % 10]);
    else
        fputs(tens[(int)number / 10 - 2], stdout);
}

void tool_spell(void)
{
    int32_t number = next_number(-INT32_MAX, INT32_MAX);
    expect_end();
    if (number < 0)
        fputs("minus ", stdout);
    spell(number < 0 ? -number : number);
    putchar('\n');
}
