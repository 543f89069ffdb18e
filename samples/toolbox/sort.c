/* sort, uniq: putting the lines of the text in order. */
#include "toolbox.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static int by_number;
static int direction;

static int compare_letters(const char *a, const char *b)
{
    for (; *a != '\n' && tolower(*a) == tolower(*b); ++a)
        ++b;
    return tolower(*a) - tolower(*b);
}

static int compare_lines(const void *a, const void *b)
{
    const char *left = *(const char *const *)a;
    const char *right = *(const char *const *)b;
    int order = compare_letters(left, right);
    if (by_number) {
        long first = *left == '\n' ? 0 : strtol(left, NULL, 10);
        long second = *right == '\n' ? 0 : strtol(right, NULL, 10);
        if (first != second)
            order = first < second ? -1 : 1;
    }
    /* Equal lines stay in their order. */
    return order ? order * direction : (int)(left - right);
}

static void read_options(void)
{
    by_number = 0;
    direction = 1;
    while (peek()) {
        const char *option = next_word();
        if (strcmp(option, "number") == 0)
            by_number = 1;
        else if (strcmp(option, "reverse") == 0)
            direction = -1;
        else
            fail("the options are number and reverse");
    }
}

void tool_sort(void)
{
    static const char *starts[MAX_LINES];
    int count = line_count();
    char *copy, *next;
    int i;
    read_options();
    copy = malloc(text_size + 1);
    if (!copy)
        fail("out of memory");
    next = memcpy(copy, text, text_size + 1);
    for (i = 0; i < count; ++i) {
        starts[i] = next;
        next = strchr(next, '\n') + 1;
    }
    qsort(starts, count, sizeof starts[0], compare_lines);
    for (next = text, i = 0; i < count; ++i) {
        size_t size = strcspn(starts[i], "\n") + 1;
        memcpy(next, starts[i], size);
        next += size;
    }
    free(copy);
}

void tool_uniq(void)
{
    const char *line = text;
    int number = 1;
    expect_end();
    while (number < line_count()) {
        const char *following = strchr(line, '\n') + 1;
        if (compare_letters(line, following) == 0) {
            line_delete(number + 1);
        } else {
            line = following;
            ++number;
        }
    }
}
