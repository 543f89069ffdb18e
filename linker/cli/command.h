// What every subcommand shares. cli/cmd_NAME.c defines `const Command command_NAME`.
#pragma once

#include "support/diag.h"

enum {
    EXIT_OK = 0,
    EXIT_FAULT = 1, // in the input or the run
    EXIT_USAGE = 2,
};

typedef struct {
    const char *name;
    const char *summary;
    const char *operands;                                 // as in the usage line
    const char *example;                                  // one or more lines, shown by --help
    int (*run)(int argc, char **argv, Diagnostics *diag); // argv[0] is the name
} Command;

#define COMMAND(name) extern const Command command_##name;
#include "generated/commands.def"
#undef COMMAND

// An option parser that carries the command's help text; `entries` may be NULL.
GOptionContext *command_options(const Command *command, const GOptionEntry *entries);
// Takes the options out of argv, leaving the name and the operands. Reports a usage error.
bool command_parse(const Command *command, GOptionContext *options, int *argc, char ***argv,
                   Diagnostics *diag);
// Reports a usage error and returns EXIT_USAGE.
int command_usage_error(const Command *command, Diagnostics *diag, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
