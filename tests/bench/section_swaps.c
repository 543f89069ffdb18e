// One swap: by the loader, by bare ProDOS calls, and in the two ways that cc65 offers.
#include "bench.h"
#include "support/swap_timing.h"

static const unsigned sizes[SWAP_SIZES] = {SWAP_SIZE_LIST};

// Beyond the call itself, which is all that a flat link pays.
static double swap_cycles(Bench *bench, const json_t *stats, unsigned way, unsigned size)
{
    return ((double)bench_span(bench, stats, (uint8_t)SWAP_MARK(way, size)) -
            (double)bench_span(bench, stats, (uint8_t)SWAP_MARK(SWAP_NOTHING, size))) /
           TIMED_SWAPS;
}

static json_t *run_swaps(Bench *bench, SetupId setup, const char *options)
{
    bench_shell(bench, SWAPS_LINK "%s", options);
    return bench_run(bench, setup, "--max-cycles 400000000 --expect done swaps.po");
}

static void from_disk(Bench *bench)
{
    static const struct {
        SetupId setup;
        const char *options;
        const char *remark;
    } rows[] = {
        {PLUS_CARD, "--no-compress", ""},
        {IIE_CARD, "--no-compress --aux off", ", `--aux off`"},
        {IIE_FLOPPY, "--no-compress --aux off", ", `--aux off --no-compress`"},
        {PLUS_FLOPPY, "--no-compress", ", `--no-compress`"},
        {PLUS_FLOPPY, "", ""},
    };
    Table *table = table_new("Reload from disk|Bytes|ovl65, ms|Bare MLI, ms|Times that|"
                             "cc65's open, read, close, ms|Speed-up");
    json_auto_t *unpacked = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        if (!bench_can_run(bench, rows[i].setup))
            continue;
        // A packed file has nothing for the bare calls to read.
        bool packed = !g_str_has_prefix(rows[i].options, "--no-compress");
        json_auto_t *stats = run_swaps(bench, rows[i].setup, rows[i].options);
        if (!packed) {
            json_decref(unpacked);
            unpacked = json_incref(stats);
        }
        for (unsigned size = 0; size < SWAP_SIZES; size++) {
            double ours = swap_cycles(bench, stats, SWAP_LOADER, size);
            double bare = swap_cycles(bench, unpacked, SWAP_BARE, size);
            double library = swap_cycles(bench, stats, SWAP_LIBRARY, size);
            table_row(table, "%s%s|%s|%.1f|%.1f|%.3f|%.1f|%.2f", setups[rows[i].setup].name,
                      rows[i].remark, grouped(sizes[size]).text, milliseconds(ours),
                      milliseconds(bare), ours / bare, milliseconds(library), library / ours);
        }
    }
    table_finish(table);
}

static void from_auxiliary_memory(Bench *bench)
{
    json_auto_t *ours = run_swaps(bench, IIE_CARD, "--no-compress");
    json_auto_t *driver = run_swaps(bench, IIE_CARD, "-D DRIVER");
    Table *table = table_new("Reload from auxiliary memory, bytes|ovl65, ms|Cycles a byte|"
                             "cc65's driver, ms|Cycles a byte");
    for (unsigned size = 0; size < SWAP_SIZES; size++) {
        double by_loader = swap_cycles(bench, ours, SWAP_LOADER, size);
        double by_driver = swap_cycles(bench, driver, SWAP_DRIVER, size);
        table_row(table, "%s|%.1f|%.2f|%.1f|%.2f", grouped(sizes[size]).text,
                  milliseconds(by_loader), by_loader / sizes[size], milliseconds(by_driver),
                  by_driver / sizes[size]);
    }
    table_finish(table);
}

static void run(Bench *bench)
{
    bench_shell(bench, SWAPS_PREPARE);
    from_auxiliary_memory(bench);
    from_disk(bench);
}

const Section section_swaps = {"One overlay swap", run};
