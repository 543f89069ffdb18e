// The programs that the tests of the debugging commands look at.
#pragma once

#include "support/run_program.h"

// Links tests/programs/debug/faults.c as out/faults: 'first' is unit 1 and 'second' unit 2, at one
// address.
static inline Shell *link_faults(const char *options)
{
    Shell *shell = shell_new();
    assert_runs(shell,
                "cp \"$SRC/tests/programs/debug/faults.c\" . && "
                "ovl65 link -O -g -o out/faults %s faults.c",
                options);
    return shell;
}

// The address of a symbol in one of out/faults.symbols.
static inline unsigned symbol_address(Shell *shell, const char *file, const char *symbol)
{
    assert_runs(shell, "grep -h ' %s$' out/*.symbols/%s.sym", symbol, file);
    return (unsigned)g_ascii_strtoull(shell->out, NULL, 16);
}

// Compiles out/steps, in which lines 1000, 2000 and 3000 begin units that evict one another.
// It asks for an address, and clears four bytes there in line 1020 unless it is 0.
static inline Shell *compile_steps(void)
{
    Shell *shell = shell_new();
    g_autoptr(GString) listing = g_string_new("10 INPUT P: GOSUB 1000: READ A$: GOSUB 2000: END\n");
    static const char *const last[] = {"GOSUB 3000: RETURN", "GOSUB 2200: RETURN", "RETURN"};
    for (unsigned part = 1; part <= G_N_ELEMENTS(last); part++) {
        for (unsigned i = 0; i < 12; i++)
            g_string_append_printf(listing,
                                   "%u PRINT \"THIS IS LINE %u OF PART %u, AND IT TAKES ROOM\"\n",
                                   1000 * part + i, i, part);
        g_string_append_printf(listing, "%u %s\n", 1000 * part + 100, last[part - 1]);
    }
    g_string_append(listing, "1020 IF P THEN POKE P,0: POKE P+1,0: POKE P+2,0: POKE P+3,0\n"
                             "2200 POKE 768,0: CALL 768\n"
                             "4000 DATA WORD\n");
    shell_write(shell, "unsorted", listing->str);
    assert_runs(shell, "sort -n unsorted >steps.bas && "
                       "ovl65 basic --area-size 720 -o out/steps --disk steps.po steps.bas");
    return shell;
}

#define assert_matches(text, pattern)                                                              \
    cr_assert(g_regex_match_simple(pattern, text, 0, 0), "no match for %s in:\n%.4000s", pattern,  \
              text)
