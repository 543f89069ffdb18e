// Picks the subcommand.

#include "cli/command.h"

#include <locale.h>
#include <stdio.h>
#include <string.h>

static const Command *const commands[] = {
#define COMMAND(name) &command_##name,
#include "generated/commands.def"
#undef COMMAND
    NULL,
};

static void print_help(FILE *stream)
{
    fputs("Usage: ovl65 COMMAND [OPTION...] [FILE...]\n\n"
          "Runs programs and data far larger than an Apple II's memory.\n\nCommands:\n",
          stream);
    for (const Command *const *command = commands; *command; command++)
        fprintf(stream, "  %-9s %s\n", (*command)->name, (*command)->summary);
    fputs("\nExample:\n  ovl65 link -O -o out/TOOL --disk tool.po *.c && ovl65 run out/TOOL\n\n"
          "'ovl65 COMMAND --help' describes one command; 'ovl65 --version' gives the version.\n",
          stream);
}

int main(int argc, char **argv)
{
    setlocale(LC_CTYPE, "C.UTF-8");
    if (argc < 2) {
        print_help(stderr);
        return EXIT_USAGE;
    }
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0) {
        print_help(stdout);
        return EXIT_OK;
    }
    if (strcmp(argv[1], "--version") == 0) {
        puts("ovl65 " OVL65_VERSION);
        return EXIT_OK;
    }
    Diagnostics diag = {0};
    for (const Command *const *command = commands; *command; command++) {
        if (strcmp(argv[1], (*command)->name) == 0) {
            g_autofree char *title = g_strconcat("ovl65 ", argv[1], NULL);
            g_set_prgname(title);
            return (*command)->run(argc - 1, argv + 1, &diag);
        }
    }
    diag_error(&diag, "there is no command '%s'", argv[1]);
    diag_note(&diag, "see 'ovl65 --help'");
    return EXIT_USAGE;
}
