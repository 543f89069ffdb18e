/* json: checks that the text is one JSON value, and prints it indented. */
#include "toolbox.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#define MAX_DEPTH 12

static int is_printing;
static int values;

static void complain(const char *wanted)
{
    const char *start = text;
    const char *next;
    int line = 1;
    for (next = text; next < cursor; ++next) {
        if (*next == '\n' && next[1]) {
            ++line;
            start = next + 1;
        }
    }
    fail("line %d, column %d: expected %s", line, (int)(cursor - start) + 1, wanted);
}

static void copy(int count)
{
    if (is_printing)
        printf("%.*s", count, cursor);
    cursor += count;
}

static int copy_one_of(const char *characters)
{
    if (!*cursor || !strchr(characters, *cursor))
        return 0;
    copy(1);
    return 1;
}

static void new_line(int depth)
{
    if (is_printing)
        printf("\n%*s", 2 * depth, "");
}

static void digits(void)
{
    if (!isdigit(*cursor))
        complain("a digit");
    copy((int)strspn(cursor, "0123456789"));
}

static void number(void)
{
    copy_one_of("-");
    if (!copy_one_of("0"))
        digits();
    if (copy_one_of("."))
        digits();
    if (copy_one_of("eE")) {
        copy_one_of("+-");
        digits();
    }
}

static void escape(void)
{
    int i;
    if (copy_one_of("u")) {
        for (i = 0; i < 4; ++i)
            if (!copy_one_of("0123456789abcdefABCDEF"))
                complain("a hexadecimal digit");
    } else if (!copy_one_of("\"\\/bfnrt")) {
        complain("an escape");
    }
}

static void string(void)
{
    if (peek() != '"')
        complain("a string");
    copy(1);
    while (!copy_one_of("\"")) {
        if ((uint8_t)*cursor < ' ')
            complain("a closing quote");
        if (copy_one_of("\\"))
            escape();
        else
            copy(1);
    }
}

/* Either case will do, for the sake of keyboards that have only one. */
static int keyword(const char *word)
{
    int length;
    for (length = 0; word[length]; ++length)
        if (tolower(cursor[length]) != word[length])
            return 0;
    copy(length);
    return 1;
}

static void value(int depth);

static void members(int depth, char closing)
{
    copy(1);
    if (peek() != closing) {
        do {
            new_line(depth + 1);
            if (closing == '}') {
                string();
                if (!accept(':'))
                    complain("a colon");
                if (is_printing)
                    fputs(": ", stdout);
            }
            value(depth + 1);
        } while (peek() && copy_one_of(","));
        new_line(depth);
    }
    if (peek() != closing)
        complain("a comma or a closing bracket");
    copy(1);
}

static void value(int depth)
{
    char first = peek();
    if (depth > MAX_DEPTH)
        complain("less nesting");
    ++values;
    if (first == '{')
        members(depth, '}');
    else if (first == '[')
        members(depth, ']');
    else if (first == '"')
        string();
    else if (first == '-' || isdigit(first))
        number();
    else if (!keyword("true") && !keyword("false") && !keyword("null"))
        complain("a value");
}

void tool_json(void)
{
    expect_end();
    for (is_printing = 0; is_printing <= 1; ++is_printing) {
        cursor = text;
        values = 0;
        value(0);
        if (peek())
            complain("the end");
    }
    printf("\n%d values\n", values);
}
