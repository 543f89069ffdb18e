/* A hash table in memory points to binary trees of names. Each name has a list of uses, and each
 * use points to its line. All but the table are paged records, linked by handles.
 *
 * The rule to keep: a pointer from ovl_record_ref lasts only until the next paging call. So take
 * what is needed from one record before going to the next, or lock it.
 */
#include "tree.h"

#include <ovl65.h>

#include <ctype.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BUCKETS 2048
#define NAME_SIZE 32
#define NAME_BATCH 30

typedef struct {
    ovl_record children[2]; /* before and after it in the alphabet */
    ovl_record last_use;
    ovl_record last_line;
    char text[1];
} Name;

typedef struct {
    ovl_record earlier;
    ovl_record line;
} Use;

typedef struct {
    ovl_record path;
    unsigned number;
    char text[1];
} Line;

static ovl_record buckets[BUCKETS];
static ovl_record spare_names[NAME_BATCH];
static unsigned char spares;
static unsigned names, uses, lines;
static unsigned long bytes;

static ovl_record path, line; /* a line is stored only once it turns out to use a name */
static unsigned line_number;
static const char *line_text;

void tree_fail(void)
{
    printf("xref: %s\n", ovl_data_message());
    exit(EXIT_FAILURE);
}

static void *reference(ovl_record record, unsigned char mode)
{
    void *address = ovl_record_ref(record, mode);
    if (!address)
        tree_fail();
    return address;
}

static ovl_record new_record(unsigned size)
{
    ovl_record record = ovl_record_new(size);
    if (record == OVL_NIL)
        tree_fail();
    bytes += (size + 15) & ~15; /* records come in steps of 16 bytes */
    return record;
}

/* A record that ends in a string. */
static ovl_record new_text(unsigned char offset, const char *text)
{
    unsigned size = strlen(text) + 1;
    ovl_record record = new_record(offset + size);
    memcpy((char *)reference(record, OVL_WRITE) + offset, text, size);
    return record;
}

void tree_clear(void)
{
    static ovl_mark empty;
    if (bytes)
        ovl_record_release(empty);
    empty = ovl_record_mark();
    memset(buckets, 0, sizeof buckets);
    bytes = names = uses = lines = spares = 0;
}

void tree_begin_file(const char *name)
{
    path = new_text(0, name);
}

void tree_begin_line(unsigned number, const char *text)
{
    line = OVL_NIL;
    line_number = number;
    line_text = text;
}

static void store_line(void)
{
    Line *stored;
    line = new_text(offsetof(Line, text), line_text);
    stored = reference(line, OVL_WRITE);
    stored->path = path;
    stored->number = line_number;
    ++lines;
}

/* Records made together share pages. Names are made in batches, so that the few pages that hold
 * them stay in memory while uses and lines stream out to disk. */
static ovl_record new_name(const char *text)
{
    unsigned size = strlen(text) + 1;
    ++names;
    if (offsetof(Name, text) + size > NAME_SIZE)
        return new_text(offsetof(Name, text), text);
    if (spares == 0)
        for (; spares < NAME_BATCH; ++spares)
            spare_names[spares] = new_record(NAME_SIZE);
    memcpy(((Name *)reference(spare_names[--spares], OVL_WRITE))->text, text, size);
    return spare_names[spares];
}

static ovl_record *bucket_of(register const char *text)
{
    static unsigned hash;
    for (hash = 0; *text; ++text)
        hash = hash * 5 + *text;
    return &buckets[hash % BUCKETS];
}

static ovl_record find_name(const char *text, unsigned char may_add)
{
    ovl_record *bucket = bucket_of(text);
    ovl_record record = *bucket, parent = OVL_NIL;
    unsigned char side = 0;
    while (record != OVL_NIL) {
        Name *name = reference(record, OVL_READ);
        int order = strcmp(text, name->text);
        if (order == 0)
            return record;
        parent = record;
        side = order > 0;
        record = name->children[side];
    }
    if (!may_add)
        return OVL_NIL;
    record = new_name(text);
    if (parent == OVL_NIL)
        *bucket = record;
    else
        ((Name *)reference(parent, OVL_WRITE))->children[side] = record;
    return record;
}

/* The result lasts until the next call. */
static const char *lower_case(const char *start, unsigned char length)
{
    static char text[LINE_LIMIT + 1];
    text[length] = '\0';
    while (length--)
        text[length] = (char)tolower(start[length]);
    return text;
}

void tree_add_use(const char *start, unsigned char length)
{
    Name *name;
    Use *use;
    ovl_record record;
    if (line == OVL_NIL)
        store_line();

    /* The lock keeps the name in place while the use is made. */
    name = ovl_lock(reference(find_name(lower_case(start, length), 1), OVL_WRITE));
    if (name->last_line != line) {
        record = new_record(sizeof *use);
        use = reference(record, OVL_WRITE);
        use->earlier = name->last_use;
        use->line = name->last_line = line;
        name->last_use = record;
        ++uses;
    }
    ovl_unlock(name);
}

/* The latest use comes first. */
void tree_print_uses(const char *text)
{
    unsigned count = 0;
    ovl_record record = find_name(lower_case(text, strlen(text)), 0);
    if (record != OVL_NIL)
        record = ((Name *)reference(record, OVL_READ))->last_use;
    for (; record != OVL_NIL; ++count) {
        Use *use = reference(record, OVL_READ);
        Line *found;
        record = use->earlier;
        found = ovl_lock(reference(use->line, OVL_READ));
        printf("%s:%u: %s\n", (char *)reference(found->path, OVL_READ), found->number, found->text);
        ovl_unlock(found);
    }
    printf("%u found\n", count);
}

void tree_print_size(void)
{
    printf("%u names, %u uses, %u lines, %lu KB\n", names, uses, lines, bytes / 1024);
}
