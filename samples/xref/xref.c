/* A cross-referencer for C. It keeps every name, every use and every source line in paged
 * records, so the tree may grow to a megabyte on a 64 KB machine.
 *
 *     ovl65 link -O --heap 17000 -o build/XREF xref.c tree.c
 *     ovl65 run --machine ii+ --add SOURCES build/XREF
 */
#include "tree.h"

#include <ovl65.h>

#include <ctype.h>
#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define POOL_PAGES 24
#define PATH_LIMIT 64

/* This text takes no memory: it is read from XREF.PAGES when it is printed. */
OVL_FAR_STRING(help, "add PATH   read a file or a folder\n"
                     "find NAME  show the lines that use it\n"
                     "forget     start again\n"
                     "quit\n");

static int source;
static char line[LINE_LIMIT + 1];
static unsigned char in_comment;

/* Returns 0 at the end of the file. A longer line goes on in the next call, with `whole` 0. */
static unsigned char read_line(unsigned char *whole)
{
    static char block[512];
    static char *next, *end;
    static char previous;
    register char *to = line;
    *whole = 0;
    while (to != line + LINE_LIMIT && !*whole) {
        if (next == end) {
            int size = (int)read(source, block, sizeof block);
            if (size <= 0) {
                previous = 0;
                break;
            }
            next = block;
            end = block + size;
        }
        *to = *next++ & 0x7F;
        if (*to != '\n' || previous != '\r')
            *whole = *to == '\n' || *to == '\r';
        previous = *to;
        if (previous != '\n' && previous != '\r')
            ++to;
    }
    *to = '\0';
    return *whole || to != line;
}

static char *skip_comment(char *at)
{
    char *end = strstr(at, "*/");
    in_comment = end == NULL;
    return end ? end + 2 : at + strlen(at);
}

static char *skip_literal(register char *at)
{
    char quote = *at++;
    while (*at && *at != quote)
        at += *at == '\\' && at[1] ? 2 : 1;
    return *at ? at + 1 : at;
}

static void scan_line(unsigned number)
{
    register char *at = line;
    char *start;
    while (*at == ' ' || *at == '\t')
        ++at;
    tree_begin_line(number, at);
    if (in_comment)
        at = skip_comment(at);
    while (*at && !(at[0] == '/' && at[1] == '/')) {
        if (at[0] == '/' && at[1] == '*') {
            at = skip_comment(at + 2);
        } else if (*at == '"' || *at == '\'') {
            at = skip_literal(at);
        } else if (isalnum(*at) || *at == '_') {
            for (start = at; isalnum(*at) || *at == '_'; ++at)
                ;
            if (!isdigit(*start))
                tree_add_use(start, at - start);
        } else {
            ++at;
        }
    }
}

static void add_file(const char *path)
{
    unsigned number = 1;
    unsigned char whole;
    source = open(path, O_RDONLY);
    if (source < 0) {
        perror(path);
        return;
    }
    tree_begin_file(path);
    for (in_comment = 0; read_line(&whole); number += whole)
        scan_line(number);
    close(source);
}

/* A ProDOS directory begins with a zero byte, and no text does. */
static unsigned char is_folder(const char *path)
{
    char first = 1;
    int file = open(path, O_RDONLY);
    if (file >= 0) {
        read(file, &first, 1);
        close(file);
    }
    return first == 0;
}

static void add(const char *path)
{
    static char member[PATH_LIMIT + sizeof "/NAME.OF.15.LONG"];
    struct dirent *entry;
    DIR *folder = is_folder(path) ? opendir(path) : NULL;
    if (!folder) {
        add_file(path);
        return;
    }
    while ((entry = readdir(folder)) != NULL) {
        sprintf(member, "%s/%s", path, entry->d_name);
        if (!is_folder(member))
            add_file(member);
    }
    closedir(folder);
}

int main(void)
{
    static char command[PATH_LIMIT];
    const char *verb, *argument;
    if (ovl_data_pool(POOL_PAGES, 1) != 0)
        tree_fail();
    tree_clear();
    ovl_far_print(OVL_FAR(help));
    while (fputs("> ", stdout), fgets(command, sizeof command, stdin)) {
        verb = strtok(command, " \n");
        argument = strtok(NULL, " \n");
        if (!verb)
            continue;
        if (strcasecmp(verb, "add") == 0 && argument) {
            add(argument);
            tree_print_size();
        } else if (strcasecmp(verb, "find") == 0 && argument) {
            tree_print_uses(argument);
        } else if (strcasecmp(verb, "forget") == 0) {
            tree_clear();
        } else if (strcasecmp(verb, "quit") == 0) {
            break;
        } else {
            ovl_far_print(OVL_FAR(help));
        }
    }
    return 0;
}
