// Running Applesoft listings beside the virtual-array patch.
#pragma once

#include "support/expect.h"
#include "support/machines.h"

// A first line for a listing. It leaves D$ holding Ctrl-D.
#define INSTALL "1 D$=CHR$(4):PRINT D$\"BRUN VIRT.MEM.OBJ\"\n"
#define NOTICE "VIRTUAL ARRAYS INSTALLED\n"

// Counts 1899 primes in F(8191).
#define SIEVE                                                                                      \
    "20 FOR I=0 TO 8190:F(I)=1:NEXT\n"                                                             \
    "30 FOR I=0 TO 8190:IF F(I)=0 THEN 60\n"                                                       \
    "40 P=I+I+3:C=C+1:IF I+P>8190 THEN 60\n"                                                       \
    "50 FOR K=I+P TO 8190 STEP P:F(K)=0:NEXT\n"                                                    \
    "60 NEXT:PRINT C\n"

// Makes a.po, the 800K volume /A, which boots into the listing.
static inline Shell *array_disk(const char *listing, const char *disk_options)
{
    require_real_firmware();
    Shell *shell = shell_new();
    shell_write(shell, "a.bas", listing);
    assert_runs(shell, "ovl65 disk create a.po --disk-size 800K --basic a.bas %s", disk_options);
    return shell;
}

// Boots a.po on a ][+, unless the options say otherwise, and keeps the changes to it.
static inline const char *boot_array_disk(Shell *shell, const char *options)
{
    assert_runs(shell, "ovl65 run --machine ii+ --keep %s a.po && ovl65 disk check a.po >&2",
                options);
    const char *notice = strstr(shell->out, NOTICE);
    return notice ? notice + strlen(NOTICE) : shell->out;
}

// Compares what the listing prints after the patch's notice, up to the last prompt.
static inline void assert_array_run(const char *listing, const char *options, const char *expected)
{
    g_autoptr(Shell) shell = array_disk(listing, "");
    const char *output = boot_array_disk(shell, options);
    g_autofree char *with_prompt = g_strconcat(expected, "\n]", NULL);
    assert_text(output, with_prompt);
}

// What a.po, made from array_program_generate, prints from "START" on. The seed picks the machine.
static inline const char *generated_array_output(Shell *shell, uint32_t seed)
{
    assert_runs(shell, "seq 100 > input");
    g_autofree char *options = g_strconcat("--input input --stats stats.json --machine ",
                                           seed % 4 < 2 ? "ii+" : "iie", NULL);
    const char *output = boot_array_disk(shell, options);
    cr_assert(strstr(output, "FINISH\n"), "seed %u:\n%.4000s", seed, output);
    return strstr(output, "START");
}

// The file on a.po, as `ovl65 array export` gives it.
static inline const char *array_on_disk(Shell *shell, const char *file, const char *shape)
{
    assert_runs(shell,
                "rm -rf out && ovl65 disk extract a.po -o out %s >&2 && "
                "ovl65 array export 'out/%s#FDD6C1' '%s'",
                file, file, shape);
    return shell->out;
}
