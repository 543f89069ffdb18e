// A program is a list of parts, one to a file. The routines of a part form a call tree, so that
// each runs at least once. Side calls go mostly to the same part or to part 0, the utilities,
// and now and then anywhere. They use up a depth argument, which ends any recursion.
//
// Every routine stirs its argument and one checksum, which main prints after each part. For both
// compilers to agree, values are unsigned and cut to 16 or 32 bits, and a statement has one call
// at most. `x ^ constant` is left out, because cc65 2.19's optimiser gets it wrong.
#include "generators/c_program.h"

#include <string.h>

enum {
    ROUTINES_PER_PART = 16,
    EXIT_HANDLERS = 3,   // cc65 has room for five
    DATA_STATEMENTS = 90 // data stays resident, so it must not grow with the program
};

// Bytes of code, roughly, under cc65 2.19 -O.
enum {
    FRAME_COST = 55,
    CALL_COST = 38,
    SMALL_ROUTINE = 120 // below this a routine only computes and calls its children
};

typedef enum {
    TAKES_WORD,
    TAKES_LONG,
    TAKES_LIST
} Signature;

typedef struct {
    Signature signature;
    bool is_static;
    unsigned parent;
} Routine;

typedef struct {
    const CProgramSpec *spec;
    GRand *rand;
    Routine *routines;
    unsigned current; // the routine being written
    unsigned serial;  // makes helpers' names unique
    int data_left;    // statements with data that the current part may still have
    GString *head;    // the current part's prototypes
    GString *helpers; // its comparators, callbacks and so on for the current routine
    GString *body;
} Writer;

static const char program_header[] =
    "#include <setjmp.h>\n"
    "#include <stdarg.h>\n"
    "#include <stdint.h>\n"
    "#include <stdio.h>\n"
    "#include <stdlib.h>\n"
    "#pragma warn (unused-param, off)\n"
    "typedef uint8_t u8;\n"
    "typedef uint16_t u16;\n"
    "typedef uint32_t u32;\n"
    "typedef u16 (*Step)(u8 depth, u16 x);\n"
    "extern u16 sum;\n"
    "u16 scramble(u16 x);\n"
    "u16 digest(const char *text);\n"
    "u16 twice(Step step, u16 x);\n"
    "u16 sorted(u16 x, int (*compare)(const void *, const void *));\n"
    "void escape(jmp_buf target, u16 x);\n";

static const char shared_routines[] =
    "#include \"program.h\"\n"
    "u16 sum;\n"
    "u16 scramble(u16 x) { return (u16)(x * 40503u); }\n"
    "u16 digest(const char *text) {\n"
    "    u16 hash = 0;\n"
    "    while (*text) hash = (u16)(hash * 31u + (u8)*text++);\n"
    "    return hash;\n"
    "}\n"
    "u16 twice(Step step, u16 x) { x = step(0, x); return step(0, x); }\n"
    "u16 sorted(u16 x, int (*compare)(const void *, const void *)) {\n"
    "    u16 items[4];\n"
    "    u8 i;\n"
    "    for (i = 0; i < 4; ++i) { x = (u16)(x * 77u + 5u); items[i] = x; }\n"
    "    qsort(items, 4, sizeof items[0], compare);\n"
    "    for (i = 0; i < 4; ++i) x = (u16)(x * 3u + items[i]);\n"
    "    return x;\n"
    "}\n"
    "void escape(jmp_buf target, u16 x) { sum += x; longjmp(target, 2); }\n";

static unsigned below(Writer *writer, unsigned limit)
{
    return (unsigned)g_rand_int_range(writer->rand, 0, (gint32)limit);
}

static unsigned constant(Writer *writer)
{
    return 257 + 2 * below(writer, 16000);
}

static unsigned part_count(const CProgramSpec *spec)
{
    return (spec->routines + ROUTINES_PER_PART - 1) / ROUTINES_PER_PART;
}

static unsigned part_start(unsigned routine)
{
    return routine - routine % ROUTINES_PER_PART;
}

static unsigned part_end(const Writer *writer, unsigned routine)
{
    return MIN(part_start(routine) + ROUTINES_PER_PART, writer->spec->routines);
}

static void write_heading(const Writer *writer, GString *out, unsigned index)
{
    const Routine *routine = &writer->routines[index];
    static const char *const parameters[] = {"u16 x", "u32 wide", "u8 count, ..."};
    g_string_append_printf(out, "%s%s r%u(u8 depth, %s)", routine->is_static ? "static " : "",
                           routine->signature == TAKES_LONG ? "u32" : "u16", index,
                           parameters[routine->signature]);
}

static unsigned declared(Writer *writer, unsigned index)
{
    write_heading(writer, writer->head, index);
    g_string_append(writer->head, ";\n");
    return index;
}

static unsigned pick_callee(Writer *writer)
{
    unsigned dice = below(writer, 10);
    unsigned home = dice < 6 ? writer->current : 0;
    if (dice == 9)
        home = below(writer, writer->spec->routines);
    unsigned start = part_start(home);
    unsigned index = start + below(writer, part_end(writer, home) - start);
    while (writer->routines[index].is_static && start != part_start(writer->current))
        index = writer->routines[index].parent;
    return index;
}

// A routine that a Step can point to. The first of every part is one.
static unsigned pick_step(Writer *writer)
{
    unsigned index = pick_callee(writer);
    return declared(writer,
                    writer->routines[index].signature == TAKES_WORD ? index : part_start(index));
}

static void write_call(Writer *writer, GString *out, unsigned index, const char *depth)
{
    switch (writer->routines[declared(writer, index)].signature) {
    case TAKES_WORD:
        g_string_append_printf(out, "x = r%u(%s, x);", index, depth);
        break;
    case TAKES_LONG:
        g_string_append_printf(out, "x = (u16)(r%u(%s, (u32)x * %uul) >> 9);", index, depth,
                               constant(writer));
        break;
    case TAKES_LIST:
        g_string_append_printf(out, "x = r%u(%s, %s);", index, depth,
                               below(writer, 2) ? "1, (u32)x << 7, (unsigned)x"
                                                : "2, (u32)x << 3, 9u, (unsigned)x");
        break;
    }
}

// Each statement below returns about how many bytes of code it adds.

static unsigned arithmetic(Writer *writer)
{
    switch (below(writer, 4)) {
    case 0:
        g_string_append_printf(writer->body, "x = (u16)(x * %uu + sum);", constant(writer));
        return 25;
    case 1:
        g_string_append_printf(writer->body, "sum += (u16)(x >> %u);", 1 + below(writer, 7));
        return 20;
    case 2:
        g_string_append_printf(writer->body, "if (x & %uu) x += %uu; else sum -= x;",
                               1U << below(writer, 16), constant(writer));
        return 34;
    default:
        g_string_append_printf(writer->body, "x += (u16)(sum %% %uu);", constant(writer));
        return 17;
    }
}

static unsigned loop(Writer *writer)
{
    g_string_append_printf(writer->body,
                           "{ u8 i; for (i = 0; i < %u; ++i) x = (u16)(x * 5u + i); }",
                           2 + below(writer, 6));
    return 50;
}

static unsigned choice(Writer *writer)
{
    g_string_append(writer->body, "switch (x & 7u) {");
    for (unsigned value = 0; value < 4; value++)
        g_string_append_printf(writer->body, " case %u: x += %uu;%s", value, constant(writer),
                               below(writer, 4) ? " break;" : "");
    g_string_append(writer->body, " default: sum += x; }");
    return 74;
}

static unsigned side_call(Writer *writer)
{
    g_string_append(writer->body, "if (depth) ");
    write_call(writer, writer->body, pick_callee(writer), "depth - 1");
    return CALL_COST;
}

static unsigned mutual_recursion(Writer *writer)
{
    g_string_append(writer->body, "if (depth == 1) ");
    write_call(writer, writer->body, writer->routines[writer->current].parent, "0");
    return CALL_COST;
}

static unsigned pointer_call(Writer *writer)
{
    unsigned first = pick_step(writer);
    g_string_append_printf(writer->body,
                           "if (depth) { Step step = r%u; if (x & 4u) step = r%u;"
                           " if (step == r%u) ++x; x = step(0, x); }",
                           first, pick_step(writer), first);
    return 84;
}

static unsigned callback(Writer *writer)
{
    g_string_append_printf(writer->body, "if (depth) x = twice(r%u, x);", pick_step(writer));
    return 22;
}

static unsigned sort(Writer *writer)
{
    // The order is total and the comparator pure, so the two qsort algorithms agree.
    unsigned name = writer->serial++;
    g_string_append_printf(writer->helpers,
                           "static int compare%u(const void *a, const void *b) {\n"
                           "    u16 left = scramble((u16)(*(const u16 *)a + %uu));\n"
                           "    u16 right = scramble((u16)(*(const u16 *)b + %uu));\n"
                           "    return left < right ? -1 : left > right;\n"
                           "}\n",
                           name, name, name);
    g_string_append_printf(writer->body, "if (depth) x = sorted(x, compare%u);", name);
    return 100;
}

static unsigned tail_call(Writer *writer)
{
    // cc65 turns a last call into a jump only when there is no frame to drop.
    unsigned name = writer->serial++;
    g_string_append_printf(writer->helpers,
                           "static u16 last%u(void) { return (u16)(sum + %uu); }\n"
                           "static u16 tail%u(void) { sum += 3u; return last%u(); }\n",
                           name, constant(writer), name, name);
    g_string_append_printf(writer->body, "x += tail%u();", name);
    return 32;
}

static unsigned long_jump(Writer *writer)
{
    unsigned name = writer->serial++;
    g_string_append_printf(writer->helpers, "static void throw%u(jmp_buf target, u16 x) { ", name);
    write_call(writer, writer->helpers, pick_callee(writer), "0");
    g_string_append(writer->helpers, " escape(target, x); sum = 0; }\n");
    g_string_append_printf(writer->body,
                           "if (depth) { jmp_buf target; switch (setjmp(target)) {"
                           " case 0: throw%u(target, x); break; case 2: ++sum; } }",
                           name);
    return 112;
}

static unsigned static_local(Writer *writer)
{
    g_string_append_printf(writer->body, "{ static u16 seen%s; seen += x; x += seen; }",
                           below(writer, 2) ? " = 1234" : "");
    return 26;
}

static unsigned constant_table(Writer *writer)
{
    g_string_append(writer->body, "{ static const u16 table[] = {");
    for (int i = 0; i < 4; i++)
        g_string_append_printf(writer->body, "%uu, ", constant(writer));
    g_string_append(writer->body, "}; x += table[x & 3u]; }");
    return 32;
}

static unsigned pointer_table(Writer *writer)
{
    unsigned first = pick_step(writer);
    g_string_append_printf(writer->body,
                           "if (depth) { static const Step steps[] = {r%u, r%u};"
                           " x = steps[x & 1u](0, x); }",
                           first, pick_step(writer));
    return 60;
}

static unsigned literal(Writer *writer)
{
    // The literal is used again after a call that may have evicted its routine.
    g_string_append_printf(writer->body, "{ const char *text = \"R%u SAYS %u\"; if (depth) ",
                           writer->current, constant(writer));
    write_call(writer, writer->body, pick_callee(writer), "0");
    g_string_append(writer->body, " x += digest(text); }");
    return CALL_COST + 25;
}

typedef unsigned Statement(Writer *writer);

static unsigned write_statement(Writer *writer, Statement *statement)
{
    g_string_append(writer->body, "    ");
    unsigned cost = statement(writer);
    g_string_append_c(writer->body, '\n');
    return cost;
}

static unsigned write_features(Writer *writer)
{
    static Statement *const calls[] = {side_call, mutual_recursion, pointer_call, side_call, sort,
                                       callback,  tail_call,        long_jump,    side_call};
    static Statement *const data[] = {static_local, constant_table, pointer_table, literal};
    // In turn, not at random, so that even a small program has every kind.
    unsigned cost = write_statement(writer, calls[writer->current % G_N_ELEMENTS(calls)]);
    if (writer->data_left-- > 0)
        cost += write_statement(writer, data[writer->serial++ % G_N_ELEMENTS(data)]);
    return cost;
}

static unsigned write_routine(Writer *writer, GString *out, unsigned size)
{
    static const char *const openings[] = {
        "", "    u16 x = (u16)(wide + (wide >> 16));\n",
        ("    u16 x; va_list list; va_start(list, count); x = (u16)(va_arg(list, u32) >> 5);\n"
         "    while (count--) x += (u16)va_arg(list, unsigned);\n    va_end(list);\n")};
    static const unsigned opening_costs[] = {0, 50, 110};
    static Statement *const fillers[] = {arithmetic, arithmetic, arithmetic,
                                         arithmetic, loop,       choice};
    unsigned self = writer->current;
    Signature signature = writer->routines[self].signature;
    g_string_truncate(writer->helpers, 0);
    g_string_assign(writer->body, openings[signature]);
    unsigned cost = FRAME_COST + opening_costs[signature];
    if (size >= SMALL_ROUTINE)
        cost += write_features(writer);
    for (unsigned child = self + 1; child < part_end(writer, self); child++) {
        if (writer->routines[child].parent != self)
            continue;
        g_string_append(writer->body, "    if (depth) ");
        write_call(writer, writer->body, child, "depth");
        g_string_append_c(writer->body, '\n');
        cost += CALL_COST;
    }
    while (cost < size)
        cost += write_statement(writer, fillers[below(writer, G_N_ELEMENTS(fillers))]);

    g_string_append(out, writer->helpers->str);
    write_heading(writer, out, self);
    g_string_append_printf(out, " {\n%s    sum = (u16)(sum * 3u + x);\n    return %s;\n}\n",
                           writer->body->str,
                           signature == TAKES_LONG ? "wide + ((u32)x << 11)" : "x");
    return cost;
}

static char *write_part(Writer *writer, unsigned part, unsigned *size_so_far)
{
    const CProgramSpec *spec = writer->spec;
    g_autoptr(GString) out = g_string_new("");
    g_string_assign(writer->head, "#include \"program.h\"\n");
    writer->data_left = (int)MAX(1, DATA_STATEMENTS / part_count(spec));
    unsigned first = part * ROUTINES_PER_PART;
    for (writer->current = first; writer->current < part_end(writer, first); writer->current++) {
        unsigned left = spec->code_size - MIN(spec->code_size, *size_so_far);
        unsigned mean = left / (spec->routines - writer->current);
        bool is_last = writer->current + 1 == spec->routines;
        unsigned size = is_last ? mean : mean / 2 + below(writer, mean + 1);
        *size_so_far += write_routine(writer, out, size);
    }
    if (part < EXIT_HANDLERS)
        g_string_append_printf(
            out, "void leave%u(void) { printf(\"EXIT %u %%04X\\n\", (unsigned)r%u(1, sum)); }\n",
            part, part, first);
    return g_strconcat(writer->head->str, out->str, NULL);
}

static char *write_main(const CProgramSpec *spec)
{
    GString *out = g_string_new(shared_routines);
    unsigned parts = part_count(spec);
    for (unsigned part = 0; part < parts; part++)
        g_string_append_printf(out, "u16 r%u(u8 depth, u16 x);\nvoid leave%u(void);\n",
                               part * ROUTINES_PER_PART, part);
    g_string_append(out, "static const Step parts[] = {");
    for (unsigned part = 0; part < parts; part++)
        g_string_append_printf(out, "r%u, ", part * ROUTINES_PER_PART);
    g_string_append(out, "};\nint main(void) {\n    u16 x = 1;\n    unsigned round, part;\n");
    for (unsigned part = 0; part < MIN(parts, EXIT_HANDLERS); part++)
        g_string_append_printf(out, "    atexit(leave%u);\n", part);
    g_string_append_printf(
        out,
        "    for (round = 0; round < %u; ++round)\n"
        "        for (part = 0; part < %u; ++part) {\n"
        "            x = parts[part](2, x);\n"
        "            printf(\"%%u %%04X %%04X\\n\", part, (unsigned)x, (unsigned)sum);\n"
        "        }\n"
        "    return 0;\n"
        "}\n",
        spec->rounds, parts);
    return g_string_free(out, FALSE);
}

static void draw_routines(Writer *writer)
{
    static const Signature signatures[] = {TAKES_WORD, TAKES_WORD, TAKES_WORD, TAKES_WORD,
                                           TAKES_LONG, TAKES_LONG, TAKES_LIST};
    for (unsigned index = 0; index < writer->spec->routines; index++) {
        unsigned place = index % ROUTINES_PER_PART;
        Routine *routine = &writer->routines[index];
        // A parent in the first half keeps the tree shallow enough for the 6502's stack.
        routine->parent = part_start(index) + below(writer, place / 2 + 1);
        routine->signature =
            place ? signatures[below(writer, G_N_ELEMENTS(signatures))] : TAKES_WORD;
        routine->is_static = place && below(writer, 2);
    }
}

static bool save(const char *folder, const char *name, const char *text, Diagnostics *diag)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return file_write(path, text, strlen(text), diag);
}

bool c_program_write(const CProgramSpec *spec, const char *folder, Diagnostics *diag)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(spec->seed);
    g_autofree Routine *routines = g_new0(Routine, spec->routines);
    g_autoptr(GString) head = g_string_new("");
    g_autoptr(GString) helpers = g_string_new("");
    g_autoptr(GString) body = g_string_new("");
    Writer writer = {.spec = spec,
                     .rand = rand,
                     .routines = routines,
                     .head = head,
                     .helpers = helpers,
                     .body = body};
    draw_routines(&writer);

    g_autofree char *main_text = write_main(spec);
    bool ok =
        save(folder, "program.h", program_header, diag) && save(folder, "main.c", main_text, diag);
    unsigned size = 0;
    for (unsigned part = 0; ok && part < part_count(spec); part++) {
        g_autofree char *name = g_strdup_printf("part%03u.c", part);
        g_autofree char *text = write_part(&writer, part, &size);
        ok = save(folder, name, text, diag);
    }
    return ok;
}
