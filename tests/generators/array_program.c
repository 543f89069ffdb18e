#include "generators/array_program.h"

enum {
    ARRAYS = 6,
    MAX_DIMENSIONS = 3,
    STATEMENTS = 50,
    HANDLER_LINE = 60000,
};

typedef struct {
    char name[4];
    bool is_virtual;
    int dimensions;
    int bounds[MAX_DIMENSIONS];
} Array;

typedef struct {
    GRand *random;
    GString *text;
    bool virtual_arrays;
    unsigned line;
    Array arrays[ARRAYS];
} Generator;

// Longer paths overflow the patch's table of them.
static const char *const folders[] = {"", "FOLDER.NUMBER.1/", "FOLDER.NUMBER.1/FOLDER.NUMBER.2/"};

#define emit(g, ...) g_string_append_printf((g)->text, __VA_ARGS__)

static int below(Generator *g, int limit)
{
    return g_rand_int_range(g->random, 0, limit);
}

// What only the virtual program does is a remark in the other, so both draw the same numbers.
static void begin_line(Generator *g, bool virtual_only)
{
    emit(g, "\n%u %s", g->line += 10, virtual_only && !g->virtual_arrays ? "REM " : "");
}

static Array *any_array(Generator *g)
{
    return &g->arrays[below(g, ARRAYS)];
}

static void element_of(Generator *g, const Array *array, int depth);

static void subscript(Generator *g, int bound, int depth)
{
    int kind = below(g, depth > 0 ? 6 : 5);
    if (kind == 0) {
        emit(g, "%d", below(g, 2) * bound);
    } else if (kind < 3) {
        emit(g, "%d", below(g, bound + 1));
    } else if (kind < 5) {
        emit(g, "FNW(K*.%d)*%d", 1 + below(g, 999), bound);
    } else {
        emit(g, "FNW(");
        element_of(g, any_array(g), depth - 1);
        emit(g, "/7)*%d", bound);
    }
}

static void element_of(Generator *g, const Array *array, int depth)
{
    emit(g, "%s", array->name);
    for (int i = 0; i < array->dimensions; i++) {
        emit(g, i ? "," : "(");
        subscript(g, array->bounds[i], i == 0 ? depth : 0);
    }
    emit(g, ")");
}

// Its value stays within an integer's range.
static void expression(Generator *g)
{
    gsize room = g->text->len + 60;
    emit(g, "FNC(K*%d.%d", below(g, 50), below(g, 100));
    do {
        emit(g, below(g, 2) ? "+" : "-");
        if (below(g, 6))
            element_of(g, any_array(g), below(g, 4) == 0);
        else
            emit(g, "FNE(K)");
    } while (below(g, 5) && g->text->len < room);
    emit(g, ")");
}

static void assignment(Generator *g)
{
    element_of(g, any_array(g), 1);
    emit(g, "=");
    expression(g);
}

static void declaration(Generator *g, const Array *array)
{
    emit(g, "%s", array->name);
    for (int i = 0; i < array->dimensions; i++)
        emit(g, "%c%d", i ? ',' : '(', array->bounds[i]);
    emit(g, ")");
}

static void save(Generator *g, const Array *array, const char *folder)
{
    emit(g, "&SAVE\"%sDATA.OF.ARRAY.%c\",", folder, array->name[0]);
    declaration(g, array);
}

static const char *folder_of(const Generator *g, const Array *array)
{
    return folders[(size_t)(array - g->arrays) % G_N_ELEMENTS(folders)];
}

static void declare_arrays(Generator *g)
{
    static const int longest[MAX_DIMENSIONS] = {500, 22, 7};
    for (int i = 0; i < ARRAYS; i++) {
        Array *array = &g->arrays[i];
        g_snprintf(array->name, sizeof array->name, "%c%s", 'A' + i, below(g, 3) ? "" : "%");
        array->is_virtual = i == 0 || below(g, 5);
        array->dimensions = 1 + below(g, MAX_DIMENSIONS);
        for (int d = 0; d < array->dimensions; d++)
            array->bounds[d] =
                longest[array->dimensions - 1] / 2 + below(g, longest[array->dimensions - 1] / 2);
        begin_line(g, false);
        if (array->is_virtual && g->virtual_arrays) {
            save(g, array, folder_of(g, array));
        } else {
            emit(g, "DIM ");
            declaration(g, array);
        }
    }
}

static void disturbance(Generator *g)
{
    const Array *array = any_array(g);
    begin_line(g, true);
    int kind = array->is_virtual ? below(g, 4) : 2 + below(g, 2);
    if (kind == 0) {
        emit(g, "&STORE %s", array->name);
    } else if (kind == 1) {
        emit(g, "&CLEAR ");
        declaration(g, array);
        emit(g, ":");
        save(g, array, folder_of(g, array));
    } else if (kind == 2) {
        emit(g, "PRINT D$\"CLOSE\"");
    } else {
        emit(g, "PRINT D$\"OPEN T\":PRINT D$\"WRITE T\":PRINT FNE(K):PRINT D$\"CLOSE T\"");
    }
}

// The handler prints the error and clears X, which puts the subscript right.
static void bad_subscript(Generator *g)
{
    const Array *array = any_array(g);
    emit(g, "X=1:%s(X*%d", array->name, array->bounds[0] + 1);
    for (int i = 1; i < array->dimensions; i++)
        emit(g, ",0");
    emit(g, ")=K");
}

static void statement(Generator *g)
{
    int kind = below(g, 12);
    if (kind == 0) {
        disturbance(g);
        return;
    }
    begin_line(g, false);
    if (kind == 1) {
        emit(g, "FOR L=1 TO %d:K=K+1:", 2 + below(g, 8));
        assignment(g);
        emit(g, ":NEXT");
    } else if (kind == 2) {
        emit(g, "RESTORE:READ ");
        element_of(g, any_array(g), 1);
        emit(g, ",");
        element_of(g, any_array(g), 1);
    } else if (kind == 3) {
        emit(g, "INPUT ");
        element_of(g, any_array(g), 1);
    } else if (kind == 4) {
        emit(g, "V%d=", below(g, 10)); // a new variable moves every array
        expression(g);
    } else if (kind == 5) {
        emit(g, "S$(%d)=STR$(", below(g, 11));
        element_of(g, any_array(g), 1);
        emit(g, ")+\"!\":Z=FRE(0):PRINT S$(%d)", below(g, 11));
    } else if (kind == 6) {
        bad_subscript(g);
    } else if (kind < 9) {
        emit(g, "PRINT ");
        expression(g);
    } else {
        emit(g, "K=K+1:");
        assignment(g);
    }
}

static void print_nonzero_elements(Generator *g, const Array *array)
{
    static const char *const subscripts[] = {"I0", "I0,I1", "I0,I1,I2"};
    begin_line(g, false);
    for (int i = array->dimensions; i-- > 0;)
        emit(g, "FOR I%d=0 TO %d:", i, array->bounds[i]);
    const char *list = subscripts[array->dimensions - 1];
    emit(g, "IF %s(%s) THEN PRINT %s,%s(%s)", array->name, list, list, array->name, list);
    begin_line(g, false);
    emit(g, "NEXT %s", list);
}

char *array_program_generate(uint32_t seed, bool virtual_arrays)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Generator generator = {
        .random = random, .text = g_string_new(NULL), .virtual_arrays = virtual_arrays};
    Generator *g = &generator;
    emit(g, "1 D$=CHR$(4):DATA -12.75,%d.3", below(g, 30000));
    begin_line(g, true);
    emit(g, "PRINT D$\"BLOAD VIRT.MEM.OBJ\":POKE 26627,%d:CALL 26624", 2 + below(g, 3));
    for (size_t i = 1; i < G_N_ELEMENTS(folders); i++) {
        begin_line(g, true);
        emit(g, "PRINT D$\"CREATE %s\"", folders[i]);
    }
    declare_arrays(g);
    begin_line(g, false);
    emit(g, "DEF FNW(Y)=Y-INT(Y):DEF FNC(Y)=Y-INT(Y/9000)*9000-4000:DEF FNE(Y)=Y+");
    element_of(g, &g->arrays[0], 0);
    begin_line(g, false);
    emit(g, "PRINT \"START\":ONERR GOTO %d", HANDLER_LINE);
    for (int i = 0; i < STATEMENTS; i++)
        statement(g);
    for (int i = 0; i < ARRAYS; i++)
        print_nonzero_elements(g, &g->arrays[i]);
    begin_line(g, false);
    emit(g, "PRINT \"FINISH\":END\n");
    emit(g, "%d PRINT \"ERROR \"PEEK(222),PEEK(218):IF X THEN X=0:RESUME\n", HANDLER_LINE);
    return g_string_free(g->text, FALSE);
}
