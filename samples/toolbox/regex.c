/*
 * grep, change: regular expressions with . [set] [^set] \d \w \s * + ? ^ $, blind to case.
 *
 * The matcher follows every possibility at once, so it needs neither recursion nor backtracking.
 */
#include "toolbox.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#define MAX_ATOMS 20

typedef struct {
    uint8_t set[16]; /* a bit for each character that matches */
    uint8_t is_optional;
    uint8_t repeats;
} Atom;

static Atom atoms[MAX_ATOMS];
static int atom_count;
static int at_start, at_end;

static void add_range(Atom *atom, int first, int last)
{
    for (; first <= last; ++first) {
        int c = tolower(first & 127);
        atom->set[c >> 3] |= (uint8_t)(1 << (c & 7));
    }
}

static int matches(const Atom *atom, char character)
{
    int c = tolower(character & 127);
    return atom->set[c >> 3] >> (c & 7) & 1;
}

static void read_escape(Atom *atom)
{
    char c = *cursor;
    switch (tolower(c)) {
    case '\0':
        fail("the pattern ends in a backslash");
        break;
    case 'w':
        add_range(atom, 'a', 'z');
        add_range(atom, '_', '_');
        add_range(atom, '0', '9');
        break;
    case 'd':
        add_range(atom, '0', '9');
        break;
    case 's':
        add_range(atom, ' ', ' ');
        add_range(atom, '\t', '\t');
        break;
    default:
        add_range(atom, c, c);
    }
    ++cursor;
}

static void read_set(Atom *atom)
{
    int is_inverted = *cursor == '^';
    unsigned i;
    for (cursor += is_inverted; *cursor != ']'; ++cursor) {
        char first = *cursor;
        if (!first)
            fail("a set has no ']'");
        if (cursor[1] == '-' && cursor[2] && cursor[2] != ']')
            cursor += 2;
        add_range(atom, first, *cursor);
    }
    ++cursor;
    for (i = 0; is_inverted && i < sizeof atom->set; ++i)
        atom->set[i] = (uint8_t)~atom->set[i];
}

static void read_atom(Atom *atom)
{
    char c = *cursor++;
    memset(atom, 0, sizeof *atom);
    if (c == '.')
        memset(atom->set, 0xFF, sizeof atom->set);
    else if (c == '[')
        read_set(atom);
    else if (c == '\\')
        read_escape(atom);
    else if (strchr("*+?", c))
        fail("nothing comes before '%c'", c);
    else
        add_range(atom, c, c);
    c = *cursor;
    atom->is_optional = c == '*' || c == '?';
    atom->repeats = c == '*' || c == '+';
    if (atom->is_optional || atom->repeats)
        ++cursor;
}

static void compile(char end)
{
    at_start = *cursor == '^';
    cursor += at_start;
    at_end = 0;
    for (atom_count = 0; *cursor != end;) {
        if (!*cursor)
            fail("the pattern has no closing '%c'", end);
        if (*cursor == '$' && cursor[1] == end) {
            at_end = 1;
            ++cursor;
        } else if (atom_count == MAX_ATOMS) {
            fail("the pattern is too long");
        } else {
            read_atom(&atoms[atom_count++]);
        }
    }
}

/* The length of the longest match that starts here, or -1. live[i]: atom i may come next. */
static int match_here(const char *line)
{
    uint8_t live[MAX_ATOMS + 1];
    int longest = -1, length, i, any = 1;
    memset(live, 0, sizeof live);
    live[0] = 1;
    for (length = 0; any; ++length) {
        for (i = 0; i < atom_count; ++i)
            if (live[i] && atoms[i].is_optional)
                live[i + 1] = 1;
        if (live[atom_count] && !(at_end && line[length]))
            longest = length;
        live[atom_count] = any = 0;
        for (i = atom_count - 1; line[length] && i >= 0; --i) {
            int takes = live[i] && matches(&atoms[i], line[length]);
            live[i] = takes && atoms[i].repeats;
            if (takes)
                live[i + 1] = any = 1;
        }
    }
    return longest;
}

static char line[LINE_SIZE];

void tool_grep(void)
{
    int number, last = line_count();
    rest_of_line();
    compile('\0');
    for (number = 1; number <= last; ++number) {
        const char *next = line;
        int length;
        line_get(number, line);
        while ((length = match_here(next)) < 0 && *next && !at_start)
            ++next;
        if (length >= 0)
            printf("%3d %s\n", number, line);
    }
}

static char changed[LINE_SIZE];
static int changed_length;

static void emit(const char *characters, int count)
{
    if (changed_length + count >= LINE_SIZE)
        fail("a line grows too long");
    memcpy(changed + changed_length, characters, count);
    changed_length += count;
    changed[changed_length] = '\0';
}

/* & in the replacement stands for what was matched. Returns the number of matches. */
static int replace_all(const char *replacement)
{
    const char *next = line;
    const char *part;
    int count = 0, follows_match = 0;
    for (changed_length = 0;;) {
        int length = at_start && next > line ? -1 : match_here(next);
        if (length > 0 || (length == 0 && !follows_match)) {
            for (part = replacement; *part; ++part) {
                if (*part == '&')
                    emit(next, length);
                else
                    emit(part, 1);
            }
            ++count;
        }
        follows_match = length > 0;
        if (follows_match) {
            next += length;
        } else if (*next) {
            emit(next++, 1);
        } else {
            emit(next, 0);
            return count;
        }
    }
}

void tool_change(void)
{
    char separator = *rest_of_line();
    int number, count = 0, last = line_count();
    char *end;
    ++cursor;
    compile(separator);
    end = strchr(++cursor, separator);
    if (end)
        *end = '\0';
    for (number = 1; number <= last; ++number) {
        line_get(number, line);
        count += replace_all(cursor);
        if (text_size - strlen(line) + changed_length >= TEXT_SIZE)
            fail("the text is full");
        line_delete(number);
        line_insert(number, changed);
    }
    printf("%d changed\n", count);
}
