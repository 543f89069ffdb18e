/*
 * Toolbox: a desk calculator, calendar, text editor, 6502 assembler and more, in one program.
 *
 * It is plain C with no word about overlays, and too large for cl65:
 *
 *     ovl65 link -O -o out/TOOLBOX samples/toolbox/[a-z]*.c
 *     ovl65 run --input samples/toolbox/demo.txt out/TOOLBOX
 */
#include "toolbox.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    const char *name;
    const char *usage;
    void (*run)(void);
} Tool;

static void tool_help(void);

static const Tool tools[] = {
    {"calc", "x = 2^100 / sqrt(20!)", tool_calc},
    {"convert", "26.2 mi km", tool_convert},
    {"factor", "number", tool_factor},
    {"base", "digits from to", tool_base},
    {"roman", "number or numeral", tool_roman},
    {"spell", "number", tool_spell},
    {"loan", "sum percent years", tool_loan},
    {"stats", "number...", tool_stats},
    {"solve", "2x + y = 7, x - y = 2", tool_solve},
    {"poly", "(x + 1)^3 - 2x^2", tool_poly},
    {"pi", "places", tool_pi},
    {"logic", "a b + a !b c", tool_logic},
    {"month", "year month", tool_month},
    {"date", "1977-6-10 [+ days]", tool_date},
    {"days", "date date", tool_days},
    {"easter", "year", tool_easter},
    {"append", "[after line]", tool_append},
    {"list", "[first [last]]", tool_list},
    {"delete", "[first [last]]", tool_delete},
    {"move", "line to", tool_move},
    {"load", "file", tool_load},
    {"save", "file", tool_save},
    {"sort", "[number] [reverse]", tool_sort},
    {"uniq", "", tool_uniq},
    {"count", "", tool_count},
    {"words", "", tool_words},
    {"justify", "width", tool_justify},
    {"grep", "pattern", tool_grep},
    {"change", "/pattern/text/", tool_change},
    {"diff", "line line", tool_diff},
    {"json", "", tool_json},
    {"table", "", tool_table},
    {"route", "place, place", tool_route},
    {"encipher", "key", tool_encipher},
    {"decipher", "key", tool_decipher},
    {"crack", "key length", tool_crack},
    {"crc", "", tool_crc},
    {"sha", "1 or 256", tool_sha},
    {"encode", "text, to base 64", tool_encode},
    {"decode", "base 64", tool_decode},
    {"asm", "address", tool_assemble},
    {"dis", "address count", tool_disassemble},
    {"dump", "address count", tool_dump},
    {"poke", "address byte...", tool_poke},
    {"run", "address", tool_run},
    {"sudoku", "", tool_sudoku},
    {"help", "", tool_help},
};

static jmp_buf at_prompt;

void fail(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    fputs("? ", stdout);
    vprintf(format, args);
    va_end(args);
    putchar('\n');
    longjmp(at_prompt, 1);
}

static void tool_help(void)
{
    const Tool *tool;
    for (tool = tools; tool < tools + COUNT_OF(tools); ++tool)
        printf("%-8s%s\n", tool->name, tool->usage);
    puts("quit");
}

static const Tool *find_tool(const char *name)
{
    const Tool *tool = tools;
    while (strcmp(tool->name, name) != 0)
        if (++tool == tools + COUNT_OF(tools))
            fail("there is no tool '%s'; try help", name);
    return tool;
}

int main(void)
{
    static char line[LINE_SIZE];
    const char *name;

    puts("Toolbox. Type help for a list.");
    setjmp(at_prompt);
    while (read_line("> ", line)) {
        if (!peek())
            continue;
        name = next_word();
        if (strcmp(name, "quit") == 0)
            break;
        find_tool(name)->run();
    }
    return 0;
}
