/* append, list, delete, move, load, save: a line editor. */
#include "toolbox.h"

#include <stdio.h>
#include <string.h>

char text[TEXT_SIZE];
unsigned text_size;

static char line_buffer[LINE_SIZE];

int line_count(void)
{
    int count = 0;
    unsigned i;
    for (i = 0; i < text_size; ++i)
        count += text[i] == '\n';
    return count;
}

static char *line_start(int number)
{
    char *start = text;
    while (--number)
        start = strchr(start, '\n') + 1;
    return start;
}

void line_get(int number, char *line)
{
    const char *start = line_start(number);
    size_t length = strcspn(start, "\n");
    memcpy(line, start, length);
    line[length] = '\0';
}

void line_insert(int number, const char *line)
{
    char *start = line_start(number);
    unsigned size = (unsigned)strlen(line) + 1;
    if (text_size + size >= TEXT_SIZE || line_count() == MAX_LINES)
        fail("the text is full");
    memmove(start + size, start, text + text_size + 1 - start);
    memcpy(start, line, size);
    start[size - 1] = '\n';
    text_size += size;
}

void line_delete(int number)
{
    char *start = line_start(number);
    unsigned size = (unsigned)strcspn(start, "\n") + 1;
    text_size -= size;
    memmove(start, start + size, text + text_size + 1 - start);
}

static void next_range(int *first, int *last)
{
    *first = 1;
    *last = line_count();
    if (peek()) {
        *first = (int)next_number(1, *last);
        *last = peek() ? (int)next_number(*first, *last) : *first;
    }
    expect_end();
}

/* Reads lines up to one that holds only a full stop. */
void tool_append(void)
{
    int number = line_count();
    if (peek())
        number = (int)next_number(0, number);
    expect_end();
    while (read_line(": ", line_buffer) && strcmp(line_buffer, ".") != 0)
        line_insert(++number, line_buffer);
}

void tool_list(void)
{
    int number, last;
    for (next_range(&number, &last); number <= last; ++number) {
        line_get(number, line_buffer);
        printf("%3d %s\n", number, line_buffer);
    }
}

void tool_delete(void)
{
    int first, last;
    for (next_range(&first, &last); last >= first; --last)
        line_delete(last);
}

void tool_move(void)
{
    int from = (int)next_number(1, line_count());
    int to = (int)next_number(1, line_count());
    expect_end();
    line_get(from, line_buffer);
    line_delete(from);
    line_insert(to, line_buffer);
}

static FILE *open_named(const char *mode)
{
    FILE *file = fopen(rest_of_line(), mode);
    if (!file)
        fail("cannot open %s", cursor);
    return file;
}

/* Adds a file to the end of the text. Its lines may end in CR, as ProDOS's do, LF or both. */
void tool_load(void)
{
    FILE *file = open_named("r");
    int lines = line_count();
    int before = 0;
    int c = 0;
    unsigned length = 0;
    while (c != EOF) {
        c = fgetc(file);
        if (length == LINE_SIZE - 1 || text_size + length + 1 >= TEXT_SIZE || lines == MAX_LINES)
            break;
        if (c == '\r' || (c == '\n' && before != '\r') || (c == EOF && length)) {
            line_buffer[length] = '\0';
            line_insert(++lines, line_buffer);
            length = 0;
        } else if (c > 0 && c != '\n') {
            line_buffer[length++] = (char)c;
        }
        before = c;
    }
    fclose(file);
    if (c != EOF || length)
        fail("only the first part of %s fits", cursor);
    printf("%d lines\n", lines);
}

void tool_save(void)
{
    FILE *file = open_named("w");
    int is_whole = fwrite(text, 1, text_size, file) == text_size;
    if (fclose(file) != 0 || !is_whole)
        fail("cannot write %s", cursor);
    printf("%u bytes\n", text_size);
}
