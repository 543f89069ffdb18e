#include "support/expect.h"

Test(command_line, version_names_the_program)
{
    g_autoptr(Shell) shell = shell_new();
    assert_runs(shell, "ovl65 --version");
    cr_assert(g_regex_match_simple("^ovl65 \\d+\\.\\d+\\.\\d+$", shell->out, 0, 0));
}

Test(command_line, unknown_command_is_a_usage_error)
{
    g_autoptr(Shell) shell = shell_new();
    assert_status(shell, 2, "ovl65 lnik");
    assert_contains(shell->err, "'lnik'");
}
