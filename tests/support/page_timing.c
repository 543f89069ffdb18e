#include "support/page_timing.h"

#include <stdlib.h>

static uint16_t number(unsigned index)
{
    return (uint16_t)(index * index + 1);
}

bool page_timing_build(Shell *shell)
{
    uint16_t numbers[TIMED_ELEMENTS];
    for (unsigned i = 0; i < TIMED_ELEMENTS; i++)
        numbers[i] = GUINT16_TO_LE(number(i));
    shell_write_bytes(shell, "NUMBERS", numbers, sizeof numbers);
    g_autofree char *pages = g_strnfill(512 * (TIMED_MISSES + 2), '\1');
    shell_write(shell, "MISSES", pages);
    return shell_run(shell, "ovl65 link -O -o TIMING \"$SRC\"/tests/programs/pages/timing*.[cs] "
                            "--disk timing.po --disk-size 140K --add NUMBERS --add MISSES") == 0;
}

char *page_timing_sum(void)
{
    uint16_t sum = 0;
    for (unsigned i = 0; i < TIMED_ELEMENTS; i++)
        sum += number(i);
    return g_strdup_printf("sum %u\n", sum);
}

static json_int_t field(const json_t *marks, size_t index, const char *name)
{
    return json_integer_value(json_object_get(json_array_get(marks, index), name));
}

json_int_t page_timing_worst_hit(const json_t *stats, int kind)
{
    const json_t *marks = json_object_get(stats, "marks");
    json_int_t bare = 0, worst = 0;
    for (size_t i = 0; i + 1 < json_array_size(marks); i++) {
        json_int_t cycles = field(marks, i + 1, "cycle") - field(marks, i, "cycle");
        if (field(marks, i, "value") == TIME_BARE_CALL)
            bare = cycles;
        else if (field(marks, i, "value") == kind)
            worst = MAX(worst, cycles - bare);
    }
    return worst;
}

unsigned long page_code_size(Shell *shell, const char *members)
{
    shell_run(shell,
              "ar65 x \"$SHARE/lib/core.lib\" %s && od65 --dump-segsize %s | "
              "awk '$1 == \"CODE:\" || $1 == \"RODATA:\" { size += $2 } END { print size }'",
              members, members);
    return strtoul(shell->out, NULL, 10);
}
