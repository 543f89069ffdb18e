// For the tests of the resident loader, which work tests/programs/loader/console.c, linked as P.
#pragma once

#include "support/run_program.h"

#define STANDIN "--firmware standin "

// Links P, and puts it on the floppy p.po.
static inline void console_link(Shell *shell, const char *options)
{
    assert_runs(shell, "ovl65 link -O -o P --disk p.po --device disk %s console.c units.s",
                options);
}

static inline Shell *console_new(const char *options)
{
    Shell *shell = shell_new();
    assert_runs(shell, "cp \"$SRC\"/tests/programs/loader/* .");
    console_link(shell, options);
    return shell;
}

// What the last run printed must match the whole pattern, in which ';' stands for line ends.
static inline void assert_printed(const Shell *shell, const char *pattern)
{
    g_autofree char *printed = g_strdelimit(g_ascii_strdown(shell->out, -1), "\n", ';');
    g_autoptr(GRegex) ends = g_regex_new(";+", 0, 0, NULL);
    g_autofree char *lines = g_regex_replace_literal(ends, printed, -1, 0, ";", 0, NULL);
    g_autofree char *whole = g_strdup_printf("^;?%s;?$", pattern);
    cr_assert(g_regex_match_simple(whole, lines, 0, 0), "%s\nexpected %s\ngot %s", shell->command,
              pattern, lines);
}

// Types the lines, which are separated by ';' too. `arguments` ends with what to run.
static inline void console_ends(Shell *shell, int status, const char *arguments, const char *lines,
                                const char *pattern)
{
    g_autofree char *input = g_strdelimit(g_strdup(lines), ";", '\n');
    shell_write(shell, "input", input);
    assert_status(shell, status, "ovl65 run --no-echo --stats stats.json --input input %s",
                  arguments);
    assert_printed(shell, pattern);
}

static inline void console_says(Shell *shell, const char *arguments, const char *lines,
                                const char *pattern)
{
    console_ends(shell, 0, arguments, lines, pattern);
}

// A figure of the last run's statistics: ("mli", "OPEN").
static inline json_int_t console_count(const Shell *shell, const char *part, const char *key)
{
    json_auto_t *stats = read_stats(shell);
    return number_in(part ? json_object_get(stats, part) : stats, key);
}
