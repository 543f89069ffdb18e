// For the tests of `ovl65 run` itself, whose programs do not go through our linker.
#pragma once

#include "support/expect.h"
#include "support/machines.h"

#include <jansson.h>

// As on a computer with no firmware registered.
#define FRESH_RUN "OVL65_FIRMWARE=none ovl65 run "

// Makes NAME.SYSTEM, in capitals, from tests/programs/emulator/NAME.c.
static inline void build_system_program(Shell *shell, const char *name, const char *target)
{
    g_autofree char *output = g_ascii_strup(name, -1);
    assert_runs(shell,
                "cp \"$SRC/tests/programs/emulator/%s.c\" . && "
                "cl65 -O -t %s -C %s-system.cfg -Wl -D,__EXEHDR__=0 -o %s.SYSTEM %s.c",
                name, target, target, output, name);
}

#define write_system_program(shell, ...)                                                           \
    shell_write_bytes(shell, "P.SYSTEM", (const uint8_t[]){__VA_ARGS__},                           \
                      sizeof((const uint8_t[]){__VA_ARGS__}))

static inline json_t *read_stats(const Shell *shell)
{
    g_autofree char *text = shell_read(shell, "stats.json");
    json_t *stats = json_loads(text, 0, NULL);
    cr_assert_not_null(stats, "%s", text);
    return stats;
}

static inline json_int_t number_in(const json_t *object, const char *key)
{
    cr_assert(json_is_integer(json_object_get(object, key)), "no number '%s'", key);
    return json_integer_value(json_object_get(object, key));
}

static inline json_int_t mark_cycle(const json_t *stats, size_t index)
{
    return number_in(json_array_get(json_object_get(stats, "marks"), index), "cycle");
}
