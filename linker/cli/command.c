#include "cli/command.h"

#include <string.h>

GOptionContext *command_options(const Command *command, const GOptionEntry *entries)
{
    GOptionContext *options = g_option_context_new(command->operands);
    g_autofree char *example = g_strdup_printf("Example:\n  %s\n", command->example);
    g_option_context_set_summary(options, command->summary);
    g_option_context_set_description(options, example);
    if (entries)
        g_option_context_add_main_entries(options, entries, NULL);
    return options;
}

// GLib leaves the "--" that ends the options in place when an operand starts with a dash.
static void drop_separator(int *argc, char **argv)
{
    for (int i = 1; i < *argc; i++) {
        if (strcmp(argv[i], "--") == 0) {
            memmove(&argv[i], &argv[i + 1], (size_t)(*argc - i) * sizeof *argv);
            --*argc;
            return;
        }
    }
}

bool command_parse(const Command *command, GOptionContext *options, int *argc, char ***argv,
                   Diagnostics *diag)
{
    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse(options, argc, argv, &error)) {
        command_usage_error(command, diag, "%s", error->message);
        return false;
    }
    drop_separator(argc, *argv);
    return true;
}

int command_usage_error(const Command *command, Diagnostics *diag, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *message = g_strdup_vprintf(format, args);
    va_end(args);
    diag_error(diag, "%s", message);
    diag_note(diag, "see 'ovl65 %s --help'", command->name);
    return EXIT_USAGE;
}
