/* Reading the command line, and numbers with a fixed point. */
#include "toolbox.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *cursor;

int read_line(const char *prompt, char *line)
{
    fputs(prompt, stdout);
    fflush(stdout);
    if (!fgets(line, LINE_SIZE, stdin))
        return 0;
    if (strlen(line) == LINE_SIZE - 1 && !strchr(line, '\n')) {
        while (fgets(line, LINE_SIZE, stdin) && !strchr(line, '\n'))
            ;
        fail("a line has at most %d characters", LINE_SIZE - 2);
    }
    line[strcspn(line, "\r\n")] = '\0';
    cursor = line;
    return 1;
}

char peek(void)
{
    while (isspace(*cursor))
        ++cursor;
    return *cursor;
}

int accept(char wanted)
{
    if (tolower(peek()) != wanted)
        return 0;
    ++cursor;
    return 1;
}

char *next_word(void)
{
    static char word[12];
    unsigned length = 0;
    if (!isalpha(peek()))
        fail("expected a word at '%s'", cursor);
    while (isalpha(*cursor)) {
        if (length == sizeof word - 1)
            fail("that word is too long");
        word[length++] = (char)tolower(*cursor);
        ++cursor;
    }
    word[length] = '\0';
    return word;
}

char *rest_of_line(void)
{
    if (!peek())
        fail("something is missing; try help");
    return cursor;
}

void expect_end(void)
{
    if (peek())
        fail("did not expect '%s'", cursor);
}

static int32_t with_digit(int32_t value, int base, int digit)
{
    if (value > (INT32_MAX - digit) / base)
        fail("that number is too large");
    return value * base + digit;
}

static int32_t next_digits(int base)
{
    int32_t value = 0;
    const char *start = cursor;
    for (; base == 16 ? isxdigit(*cursor) : isdigit(*cursor); ++cursor)
        value =
            with_digit(value, base, isdigit(*cursor) ? *cursor - '0' : tolower(*cursor) - 'a' + 10);
    if (cursor == start)
        fail("expected a number at '%s'", cursor);
    return value;
}

int32_t next_number(int32_t least, int32_t most)
{
    int is_negative = accept('-');
    int32_t value = next_digits(accept('$') ? 16 : 10);
    if (is_negative)
        value = -value;
    if (value < least || value > most)
        fail("%ld is not within %ld to %ld", (long)value, (long)least, (long)most);
    return value;
}

int32_t next_decimal(int places)
{
    int is_negative = accept('-');
    int32_t value = next_digits(10);
    int has_point = *cursor == '.';
    cursor += has_point;
    for (; places > 0; --places) {
        int digit = 0;
        if (has_point && isdigit(*cursor))
            digit = *cursor++ - '0';
        value = with_digit(value, 10, digit);
    }
    if (isdigit(*cursor))
        fail("too many decimal places");
    return is_negative ? -value : value;
}

void print_cents(int32_t cents, int width)
{
    char digits[16];
    long size = labs(cents);
    snprintf(digits, sizeof digits, "%s%ld.%02d", cents < 0 ? "-" : "", size / 100,
             (int)(size % 100));
    printf("%*s", width, digits);
}

void expect(char wanted)
{
    if (!accept(wanted))
        fail("expected '%c' at '%s'", wanted, cursor);
}
