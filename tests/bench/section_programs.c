// Whole programs: how much of a run goes on stubs and reloads.
#include "bench.h"
#include "generators/c_program.h"

#include <string.h>

enum {
    MOST_FLOPPY_LOADS = 1000, // about ten minutes of an Apple's time
};

// A folder as docs/performance.md describes it.
typedef struct {
    const char *name;
    const char *folder; // quoted for the shell
    bool has_training;
} Program;

static const char *const devices[SETUP_COUNT] = {
    [IIE_CARD] = "aux", [IIE_FLOPPY] = "aux", [PLUS_CARD] = "disk", [PLUS_FLOPPY] = "floppy"};

// Makes p.po. False if it is to be a floppy, and the program's files do not fit one.
static bool link_program(Bench *bench, const Program *program, SetupId setup, const char *options)
{
    shell_run(bench->shell,
              "ovl65 link -o P --disk p.po --disk-size %s %s $(cat %s/args) %s/obj/*.o "
              "$(for f in %s/data/*; do [ -f \"$f\" ] && cp \"$f\" . && echo --add \"${f##*/}\"; "
              "done)",
              setups[setup].floppy ? "140K" : "800K", options, program->folder, program->folder,
              program->folder);
    if (bench->shell->status != 0 && !(setups[setup].floppy && strstr(bench->shell->err, "p.po")))
        bench_fail(bench, "%s\n%s", bench->shell->command, bench->shell->err);
    return bench->shell->status == 0;
}

static double cost(Bench *bench, const json_t *stats, const char *kind, const char *key)
{
    const json_t *overlays = json_object_get(stats, "overlays");
    return overlays ? (double)bench_count(bench, json_object_get(overlays, kind), key) : 0;
}

static json_t *run_test(Bench *bench, const Program *program, SetupId setup)
{
    return bench_run(bench, setup,
                     "--no-echo --ignore-status --max-cycles 20000000000 --input %s/test.txt p.po "
                     ">out && cmp out %s/test.expected",
                     program->folder, program->folder);
}

// Only the built-in machine can count the cycles in stubs, which are the same on MAME.
static void measure(Bench *bench, Table *table, const Program *program, SetupId setup,
                    const char *plan)
{
    Bench builtin = *bench;
    builtin.mame = false;
    SetupId card = g_str_equal(setups[setup].machine, "iie") ? IIE_CARD : PLUS_CARD;
    json_auto_t *counted = run_test(&builtin, program, card);
    const json_t *overlays = json_object_get(counted, "overlays");
    double stubs = overlays ? (double)bench_count(bench, overlays, "stub_cycles") : 0;
    table_row(table, "%s|%s|%s", program->name, setups[setup].name, plan);
    double disk_loads = cost(bench, counted, "disk", "loads");
    if (setups[setup].floppy && disk_loads > MOST_FLOPPY_LOADS) {
        table_cell(table, "not run||%s|||",
                   grouped((uint64_t)cost(bench, counted, "again", "loads")).text);
        return;
    }
    json_auto_t *stats = bench->mame ? run_test(bench, program, setup) : json_incref(counted);
    double run =
        (double)(bench_count(bench, stats, "cycles") - bench_count(bench, stats, "start_cycle"));
    double first = cost(bench, stats, "first", "cycles");
    double again = cost(bench, stats, "again", "cycles");
    table_cell(table, "%.1f|%.1f|%s|%s|%.1f%%|%.1f%%", milliseconds(run) / 1000,
               milliseconds(first) / 1000,
               grouped((uint64_t)cost(bench, stats, "again", "loads")).text,
               grouped((uint64_t)cost(bench, stats, "again", "bytes") / 1024).text,
               100 * stubs / (run - first), 100 * (stubs + again) / (run - first));
}

static void measure_program(Bench *bench, Table *table, const Program *program)
{
    if (program->has_training) {
        link_program(bench, program, IIE_CARD, "");
        bench_shell(bench,
                    "rm -f train.profile && ovl65 run --ignore-status --input %s/train.txt "
                    "--profile train.profile p.po",
                    program->folder);
    }
    for (SetupId setup = 0; setup < SETUP_COUNT; setup++) {
        if (!bench_can_run(bench, setup))
            continue;
        if (link_program(bench, program, setup, ""))
            measure(bench, table, program, setup, "default");
        g_autofree char *tuned =
            g_strconcat("--profile train.profile --device ", devices[setup], NULL);
        if (program->has_training && link_program(bench, program, setup, tuned))
            measure(bench, table, program, setup, "profile");
    }
}

// It fits in memory, so it can be set beside a flat link.
static void measure_generated(Bench *bench, Table *table)
{
    const Program program = {"generated, 24 KB", "generated", false};
    const CProgramSpec spec = {.seed = 1, .code_size = 24 * 1024, .routines = 40, .rounds = 3};
    g_autofree char *folder = shell_path(bench->shell, "generated/obj");
    if (!c_program_write(&spec, folder, &(Diagnostics){0}))
        bench_fail(bench, "cannot write %s", folder);
    bench_shell(bench, "cd generated && touch args test.txt && cc -w -o host obj/*.c && "
                       "./host >test.expected && cd obj && cl65 -c -O -t apple2 *.c");
    static const SetupId cards[] = {IIE_CARD, PLUS_CARD};
    for (size_t i = 0; i < G_N_ELEMENTS(cards); i++) {
        link_program(bench, &program, cards[i], "");
        measure(bench, table, &program, cards[i], "flat");
        link_program(bench, &program, cards[i], "--area-size 12K");
        measure(bench, table, &program, cards[i], "12 KB area");
    }
}

static void measure_toolbox(Bench *bench, Table *table)
{
    bench_shell(bench,
                "mkdir toolbox && cp -R \"$SRC/samples/toolbox\" toolbox/obj && cd toolbox && "
                "touch args && cp obj/demo.txt test.txt && cc -w -o host obj/*.c && "
                "./host <test.txt >test.expected && cd obj && cl65 -c -O -t apple2 *.c");
    measure_program(bench, table, &(Program){"toolbox", "toolbox", false});
}

static void run(Bench *bench)
{
    Table *table = table_new("Program|Machine|Plan|Run, s|First loads, s|Reloads|Reloaded, KB|"
                             "Stubs|Stubs and reloads");
    if (!bench->programs[0]) {
        measure_generated(bench, table);
        measure_toolbox(bench, table);
    }
    for (char **path = bench->programs; *path; path++) {
        g_autofree char *name = g_path_get_basename(*path);
        g_autofree char *folder = g_shell_quote(*path);
        measure_program(bench, table, &(Program){name, folder, true});
    }
    table_finish(table);
}

const Section section_programs = {"Overlaid programs", run};
