// Criterion assertions on a Shell. A failure shows the command and all that it printed.
#pragma once

#include "support/shell.h"

#include <criterion/criterion.h>
#include <string.h>

#define assert_status(shell, expected, ...)                                                        \
    do {                                                                                           \
        shell_run(shell, __VA_ARGS__);                                                             \
        cr_assert((shell)->status == (expected), "%s\nexit %d\n%.4000s%.4000s", (shell)->command,  \
                  (shell)->status, (shell)->out, (shell)->err);                                    \
    } while (0)

#define assert_runs(shell, ...) assert_status(shell, 0, __VA_ARGS__)
#define assert_fails(shell, ...) assert_status(shell, 1, __VA_ARGS__)

#define assert_text(actual, expected)                                                              \
    cr_assert(strcmp(actual, expected) == 0, "expected:\n%.4000s\ngot:\n%.4000s", expected, actual)
#define assert_contains(text, part)                                                                \
    cr_assert(strstr(text, part) != NULL, "no \"%s\" in:\n%.4000s", part, text)
#define assert_lacks(text, part)                                                                   \
    cr_assert(strstr(text, part) == NULL, "\"%s\" in:\n%.4000s", part, text)
