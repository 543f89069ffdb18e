// Writes the program that a test generated from the same four numbers, to study a failure.
#include "generators/c_program.h"

static bool parse(const char *text, guint64 least, unsigned *value)
{
    guint64 number = 0;
    bool ok = g_ascii_string_to_unsigned(text, 10, least, G_MAXINT32, &number, NULL);
    *value = (unsigned)number;
    return ok;
}

int main(int argc, char **argv)
{
    CProgramSpec spec;
    if (argc != 6 || !parse(argv[2], 0, &spec.seed) || !parse(argv[3], 0, &spec.code_size) ||
        !parse(argv[4], 1, &spec.routines) || !parse(argv[5], 1, &spec.rounds)) {
        g_printerr("usage: generate_c FOLDER SEED CODE-BYTES ROUTINES ROUNDS\n");
        return 2;
    }
    return c_program_write(&spec, argv[1], &(Diagnostics){0}) ? 0 : 1;
}
