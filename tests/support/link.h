// For the tests of `ovl65 link`. Their programs are in tests/programs/link, and link as P.
#pragma once

#include "generators/c_program.h"
#include "support/run_program.h"

// A scratch folder that holds those programs, and the samples in folders of their own.
static inline Shell *shell_with_programs(void)
{
    Shell *shell = shell_new();
    assert_runs(shell, "cp \"$SRC\"/tests/programs/link/* . && "
                       "cd \"$SRC/samples\" && cp -R turbo assembly toolbox \"$OLDPWD\"");
    return shell;
}

// With `-I flat`, a source declares no overlays.
static inline void write_flat_headers(const Shell *shell)
{
    shell_write(shell, "flat/ovl65.h", "#define OVERLAY_BEGIN\n#define OVERLAY_END\n");
    shell_write(shell, "flat/ovl65.inc", ".define OVERLAY_BEGIN\n.define OVERLAY_END\n");
}

// Links FLAT with cl65 alone, and leaves what it prints in `out`.
static inline void run_flat(Shell *shell, const char *arguments)
{
    write_flat_headers(shell);
    assert_runs(shell,
                "cl65 -t apple2 -C apple2-system.cfg -Wl -D,__EXEHDR__=0 -I flat "
                "--asm-include-dir flat -o FLAT.SYSTEM %s && " FRESH_RUN "--machine ii+ FLAT",
                arguments);
}

// Links P, runs it on a fresh computer, and leaves what it prints in `out`.
static inline void link_and_run(Shell *shell, const char *arguments)
{
    assert_runs(shell, "ovl65 link -o P %s", arguments);
    assert_text(shell->err, "");
    assert_runs(shell, FRESH_RUN "--machine %s --stats stats.json P",
                strstr(arguments, "apple2enh") ? "iie" : "ii+");
}

// How many units the last run loaded.
static inline json_int_t load_count(const Shell *shell)
{
    json_auto_t *stats = read_stats(shell);
    return number_in(json_object_get(stats, "overlays"), "loads");
}

// Where P has a routine or a variable. All is 0 if the link dropped it.
typedef struct {
    unsigned address;
    unsigned size;
    unsigned unit; // 0 is the root
} Placement;

static inline json_t *read_layout(const Shell *shell)
{
    g_autofree char *path = shell_path(shell, "P.layout");
    json_t *layout = json_load_file(path, 0, NULL);
    cr_assert_not_null(layout);
    return layout;
}

static inline Placement placement_of(const Shell *shell, const char *name)
{
    json_auto_t *layout = read_layout(shell);
    size_t i = 0;
    const json_t *piece = NULL;
    json_array_foreach(json_object_get(layout, "pieces"), i, piece)
    {
        if (strcmp(json_string_value(json_object_get(piece, "name")), name) == 0)
            return (Placement){(unsigned)number_in(piece, "address"),
                               (unsigned)number_in(piece, "size"),
                               (unsigned)number_in(piece, "unit")};
    }
    return (Placement){0};
}

// The last column of the routine's row in P.map.
static inline char *reason_in_map(Shell *shell, const char *name)
{
    assert_runs(shell, "awk '$1 ~ /^[$]/ && $3 == \"%s\" {$1=$2=$3=$4=\"\"; print}' P.map", name);
    return g_strstrip(g_strdup(shell->out));
}

// Writes the program into gen/, and returns what the host's build of it prints.
static inline char *generate_program(Shell *shell, CProgramSpec spec)
{
    g_autofree char *folder = shell_path(shell, "gen");
    cr_assert(c_program_write(&spec, folder, &(Diagnostics){0}));
    assert_runs(shell, "cc -w -o host gen/*.c && ./host");
    return g_strdup(shell->out);
}

// Gives that program a new main, whose statements may call generated_main.
static inline void wrap_generated_main(Shell *shell, const char *statements)
{
    assert_runs(shell, "sed -i 's/^int main/int generated_main/' gen/main.c");
    g_autofree char *text = g_strconcat("#include \"program.h\"\n#include <string.h>\n"
                                        "int generated_main(void);\nint main(void) {",
                                        statements, "}\n", NULL);
    shell_write(shell, "gen/wrapper.c", text);
}

// Compiles every C file of the folder to an object beside it.
static inline void compile_folder(Shell *shell, const char *folder, const char *options)
{
    assert_runs(shell, "cd %s && cl65 -c %s *.c", folder, options);
}
