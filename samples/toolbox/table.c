/* table: lines up comma-separated values, and adds up the columns that hold numbers. */
#include "table.h"
#include "toolbox.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    int width;
    int is_numeric;
    int32_t total;
} Column;

char *fields[MAX_COLUMNS];

static Column columns[MAX_COLUMNS];
static int column_count;

/* Takes the quotes out of the field at the cursor. Returns whether another follows. */
static int unquote_field(char *field)
{
    int is_quoted = 0, has_more;
    for (; *cursor && (is_quoted || *cursor != ','); ++cursor) {
        if (*cursor != '"')
            *field++ = *cursor;
        else if (is_quoted && cursor[1] == '"')
            *field++ = *cursor++;
        else
            is_quoted = !is_quoted;
    }
    if (is_quoted)
        fail("a field has no closing quote");
    has_more = *cursor == ',';
    cursor += has_more;
    *field = '\0';
    return has_more;
}

int split_line(int number)
{
    static char line[LINE_SIZE];
    int count, column;
    line_get(number, line);
    cursor = line;
    for (count = 1;; ++count) {
        peek();
        fields[count - 1] = cursor;
        if (!unquote_field(cursor))
            break;
        if (count == MAX_COLUMNS)
            fail("line %d has more than %d fields", number, MAX_COLUMNS);
    }
    for (column = count; column < MAX_COLUMNS; ++column)
        fields[column] = cursor;
    return count;
}

int field_cents(int column, int32_t *cents)
{
    static const char digits[] = "0123456789";
    const char *next = fields[column] + (*fields[column] == '-');
    size_t whole = strspn(next, digits);
    next += whole;
    if (*next == '.' && strspn(++next, digits) <= 2)
        next += strspn(next, digits);
    if (whole < 1 || whole > 5 || *next)
        return 0;
    cursor = fields[column];
    *cents = next_decimal(2);
    return 1;
}

static void measure(int number)
{
    int count = split_line(number);
    int i;
    for (; column_count < count; ++column_count) {
        columns[column_count].width = 0;
        columns[column_count].is_numeric = 1;
        columns[column_count].total = 0;
    }
    for (i = 0; i < count; ++i) {
        Column *column = &columns[i];
        int width = (int)strlen(fields[i]);
        int32_t cents;
        if (number > 1 && field_cents(i, &cents)) {
            column->total += cents;
            width = 9;
        } else if (number > 1 && width) {
            column->is_numeric = 0;
        }
        if (width > column->width)
            column->width = width;
    }
}

static void print_row(int number)
{
    int i;
    split_line(number);
    for (i = 0; i < column_count; ++i) {
        int32_t cents;
        if (!columns[i].is_numeric)
            printf("%-*s", columns[i].width, fields[i]);
        else if (field_cents(i, &cents))
            print_cents(cents, columns[i].width);
        else
            printf("%*s", columns[i].width, fields[i]);
        putchar(i + 1 < column_count ? ' ' : '\n');
    }
}

static void print_rule(void)
{
    int i, dash;
    for (i = 0; i < column_count; ++i) {
        for (dash = 0; dash < columns[i].width; ++dash)
            putchar('-');
        putchar(i + 1 < column_count ? ' ' : '\n');
    }
}

void tool_table(void)
{
    int last = line_count();
    int number, i;
    expect_end();
    if (last < 2)
        fail("a table needs headings and a row");
    column_count = 0;
    for (number = 1; number <= last; ++number)
        measure(number);
    for (number = 1; number <= last; ++number) {
        print_row(number);
        if (number == 1 || number == last)
            print_rule();
    }
    for (i = 0; i < column_count; ++i) {
        if (columns[i].is_numeric)
            print_cents(columns[i].total, columns[i].width);
        else
            printf("%*s", columns[i].width, "");
        putchar(i + 1 < column_count ? ' ' : '\n');
    }
}
