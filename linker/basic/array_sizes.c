// Follows the code once from top to bottom, knowing constants and the variables that stand for
// them: those that only one statement assigns, outside any IF, as in `N=100:DIM A(N+1)`.
#include "basic/array_sizes.h"

enum {
    UNKNOWN = -1,
    LARGEST_BOUND = 32767,
    IMPLICIT_EXTENT = 11,
    USUAL_STRING_ELEMENTS = 300,
    NAME_COUNT = UINT16_MAX + 1,
};

typedef struct {
    uint8_t stores; // up to 2
    bool known;
    int value;
} Variable;

static void count_store(Variable *variables, Name name)
{
    variables[name].stores = MIN(variables[name].stores + 1, 2);
}

// The ROM, or machine code, may assign any name that a statement's text holds.
static void count_names(Variable *variables, const uint8_t *text, unsigned length)
{
    for (unsigned i = 0; i < length; i++) {
        if (!g_ascii_isupper(text[i]) || (i > 0 && g_ascii_isupper(text[i - 1])))
            continue;
        bool two = i + 1 < length && g_ascii_isalnum(text[i + 1]);
        Name name = (Name)(text[i] << 8 | (two ? text[i + 1] : 0));
        variables[name].stores = variables[name | NAME_INTEGER].stores = 2;
    }
}

static Variable *count_stores(const GArray *code)
{
    Variable *variables = g_new0(Variable, NAME_COUNT);
    for (unsigned i = 0; i < code->len; i++) {
        const Instruction *instruction = instruction_at(code, i);
        unsigned op = instruction->op;
        if (op == OP_STORE || op == OP_STORE_INTEGER || op == OP_FOR || op == OP_FOR_STEP)
            count_store(variables, instruction->name);
        else if (op == OP_ROM)
            count_names(variables, instruction->text, instruction->value);
    }
    return variables;
}

static int combine(unsigned operation, int left, int right)
{
    if (left == UNKNOWN || right == UNKNOWN)
        return UNKNOWN;
    int result = operation == OPERATOR_ADD        ? left + right
                 : operation == OPERATOR_SUBTRACT ? left - right
                 : operation == OPERATOR_MULTIPLY ? left * right
                                                  : UNKNOWN;
    return result >= 0 && result <= LARGEST_BOUND ? result : UNKNOWN;
}

// The accumulator after the instruction.
static int step(const Variable *variables, const Instruction *instruction, int accumulator)
{
    unsigned op = instruction->op;
    const Variable *variable = &variables[instruction->name];
    int named = variable->known ? variable->value : UNKNOWN;
    if (op == OP_ZERO || op == OP_ONE || op == OP_BYTE || op == OP_WORD)
        return instruction->value <= LARGEST_BOUND ? (int)instruction->value : UNKNOWN;
    if (op == OP_LOAD)
        return named;
    if (op >= OP_WITH_VARIABLE && op <= OP_WITH_VARIABLE + OPERATOR_OR)
        return combine(op - OP_WITH_VARIABLE, accumulator, named);
    if (op >= OP_WITH_BYTE && op <= OP_WITH_BYTE + OPERATOR_OR)
        return combine(op - OP_WITH_BYTE, accumulator, (int)instruction->value);
    return UNKNOWN;
}

static unsigned element_size(Name name)
{
    return (name & NAME_TYPE) == NAME_STRING ? 3 : name & NAME_TYPE ? 2 : 5;
}

static void add_implicit_arrays(Program *program)
{
    g_autofree bool *counted = g_new0(bool, NAME_COUNT);
    for (unsigned i = 0; i < program->code->len; i++) {
        const Instruction *instruction = instruction_at(program->code, i);
        counted[instruction->name] |= instruction->op == OP_DIM;
    }
    for (unsigned i = 0; i < program->code->len; i++) {
        const Instruction *instruction = instruction_at(program->code, i);
        if (instruction->kind != OPERAND_ARRAY || counted[instruction->name])
            continue;
        counted[instruction->name] = true;
        uint64_t bytes = element_size(instruction->name);
        for (unsigned subscript = 0; subscript < instruction->value; subscript++)
            bytes = MIN(bytes * IMPLICIT_EXTENT, UINT32_MAX);
        program->implicit_bytes += bytes;
    }
}

static void add_array(Program *program, Name name, const int *bounds, unsigned count)
{
    uint64_t elements = 1;
    for (unsigned i = 0; i < count; i++)
        elements = bounds[i] == UNKNOWN ? 0 : MIN(elements * (uint64_t)(bounds[i] + 1), UINT32_MAX);
    program->array_bytes += elements * element_size(name);
    if ((name & NAME_TYPE) == NAME_STRING)
        program->string_elements += elements ? elements : USUAL_STRING_ELEMENTS;
    else
        program->has_computed_dim |= elements == 0;
}

void measure_arrays(Program *program)
{
    g_autofree Variable *variables = count_stores(program->code);
    g_autoptr(GArray) subscripts = g_array_new(false, false, sizeof(int));
    int accumulator = UNKNOWN;
    bool conditional = false;
    for (unsigned i = 0; i < program->code->len; i++) {
        const Instruction *instruction = instruction_at(program->code, i);
        unsigned op = instruction->op;
        Variable *variable = &variables[instruction->name];
        conditional = op != OP_LINE && (conditional || instruction->kind == OPERAND_JUMP);
        if (op == OP_SUBSCRIPT || instruction->kind == OPERAND_ARRAY)
            g_array_append_val(subscripts, accumulator);
        if (instruction->kind == OPERAND_ARRAY) {
            unsigned first = subscripts->len - instruction->value;
            if (op == OP_DIM)
                add_array(program, instruction->name, &g_array_index(subscripts, int, first),
                          instruction->value);
            g_array_set_size(subscripts, first);
        } else if ((op == OP_STORE || op == OP_STORE_INTEGER) && variable->stores == 1) {
            variable->known = !conditional;
            variable->value = accumulator;
        }
        accumulator = step(variables, instruction, accumulator);
    }
    add_implicit_arrays(program);
}
