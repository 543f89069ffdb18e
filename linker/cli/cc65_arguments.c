#include "cli/cc65_arguments.h"

#include <string.h>

typedef struct {
    const char *typed;
    const char *known;
} Spelling;

static const Spelling ld65_spellings[] = {{"-D", "--define"}, {"-S", "--start-addr"}, {NULL, NULL}};
static const Spelling spellings[] = {{"-Ln", "--labels"}, {"-Cl", "--static-locals"}, {NULL, NULL}};

// Options of cl65 that only the compiler or the assembler acts on.
static const char *const passed_alone[] = {
    "-j", "--signed-chars", "-r", "--register-vars", "--check-stack", "-T", "--add-source", NULL};
static const char *const passed_with_value[] = {"-W",
                                                "-Wc",
                                                "--cc-args",
                                                "-Wa",
                                                "--asm-args",
                                                "--standard",
                                                "--codesize",
                                                "--register-space",
                                                "--cpu",
                                                "--feature",
                                                "--asm-define",
                                                "--asm-include-dir",
                                                "--bin-include-dir",
                                                "--code-name",
                                                "--rodata-name",
                                                "--data-name",
                                                "--bss-name",
                                                NULL};

static const char *respell(const Spelling *table, const char *argument)
{
    for (; table->typed; table++) {
        if (strcmp(table->typed, argument) == 0)
            return table->known;
    }
    return argument;
}

static void add_argument(GStrvBuilder *out, const char *argument, bool for_ld65)
{
    argument = respell(spellings, argument);
    if (g_regex_match_simple("^-O[irs]*$", argument, G_REGEX_RAW, 0)) {
        g_autofree char *option = g_strconcat("--optimize=", argument + 2, NULL);
        g_strv_builder_add(out, option);
        return;
    }
    bool takes_value =
        argument[0] == '-' && argument[1] && strchr(for_ld65 ? "DLSmotu" : "DILmotu", argument[1]);
    g_autofree char *option = takes_value ? g_strndup(argument, 2) : g_strdup(argument);
    g_strv_builder_add(out, for_ld65 ? respell(ld65_spellings, option) : option);
    if (takes_value && argument[2])
        g_strv_builder_add(out, argument + 2);
}

static void add_ld65_arguments(GStrvBuilder *out, const char *list)
{
    g_auto(GStrv) arguments = g_strsplit(list, ",", 0);
    for (GStrv argument = arguments; *argument; argument++)
        add_argument(out, *argument, true);
}

static void pass_to_cl65(GStrvBuilder *out, const char *argument)
{
    g_autofree char *option = g_strconcat("--cl65=", argument, NULL);
    g_strv_builder_add(out, option);
}

GStrv cc65_arguments_respell(char *const *argv)
{
    g_autoptr(GStrvBuilder) out = g_strv_builder_new();
    for (; *argv && strcmp(*argv, "--") != 0; argv++) {
        if ((strcmp(*argv, "-Wl") == 0 || strcmp(*argv, "--ld-args") == 0) && argv[1]) {
            add_ld65_arguments(out, *++argv);
        } else if (g_str_has_prefix(*argv, "-Wl,")) {
            add_ld65_arguments(out, *argv + strlen("-Wl,"));
        } else if (g_strv_contains(passed_with_value, *argv) && argv[1]) {
            pass_to_cl65(out, *argv);
            pass_to_cl65(out, *++argv);
        } else if (g_strv_contains(passed_alone, *argv)) {
            pass_to_cl65(out, *argv);
        } else if ((strcmp(*argv, "--lib") == 0 || strcmp(*argv, "--obj") == 0) && argv[1]) {
            g_strv_builder_add(out, *++argv);
        } else if (strcmp(*argv, "-vm") != 0) { // the map is always a full one
            add_argument(out, *argv, false);
        }
    }
    g_strv_builder_addv(out, (const char **)argv);
    return g_strv_builder_end(out);
}
