#include "graph/instruction.h"

#include <string.h>

enum {
    OPCODE_JMP_INDIRECT = 0x6C,
    OPCODE_JMP_INDEXED = 0x7C,
    OPCODE_BRA = 0x80,
    STACK_PAGE = 0x0100,
    MLI_ENTRY = 0xBF00,
    MLI_ARGUMENT_BYTES = 3,
};

static const char lengths[] = "0200222012103330"
                              "2220222013103330"
                              "3200222012103330"
                              "2220222013103330"
                              "1200022012103330"
                              "2220022013100330"
                              "1200222012103330"
                              "2220222013103330"
                              "2200222012103330"
                              "2220222013103330"
                              "2220222012103330"
                              "2220222013103330"
                              "2200222012103330"
                              "2220022013100330"
                              "2200222012103330"
                              "2220022013100330";

static bool is_among(uint8_t opcode, const char *opcodes)
{
    return opcode != 0 && strchr(opcodes, (char)opcode);
}

unsigned opcode_length(uint8_t opcode)
{
    return (unsigned)(lengths[opcode] - '0');
}

bool opcode_is_branch(uint8_t opcode)
{
    return (opcode & 0x1F) == 0x10 || opcode == OPCODE_BRA;
}

ReferenceKind opcode_use(uint8_t opcode)
{
    static const char writes[] = "\x8D\x9D\x99\x8E\x8C\x9C\x9E\xEE\xFE\xCE\xDE"
                                 "\x0E\x1E\x4E\x5E\x2E\x3E\x6E\x7E\x0C\x1C";
    if (opcode == OPCODE_JSR)
        return REFERENCE_CALL;
    if (opcode == OPCODE_JMP)
        return REFERENCE_JUMP;
    return is_among(opcode, writes) ? REFERENCE_WRITE : REFERENCE_READ;
}

static void find_target(const Scan *scan, const Fragment *operand, Instruction *instruction)
{
    int64_t target = -1;
    Term term;
    if (instruction->is_branch && !instruction->relocated) {
        int64_t distance = instruction->operand - (instruction->operand & 0x80 ? INT64_C(256) : 0);
        target = instruction->offset + 2 + distance;
    } else if (instruction->relocated &&
               (instruction->opcode == OPCODE_JSR || instruction->opcode == OPCODE_JMP) &&
               expr_as_term(scan->module->object->exprs, operand->expr, &term) && !term.imported &&
               term.index == scan->index) {
        target = (int64_t)term.offset + term.addend;
    }
    instruction->has_target = target >= 0 && target <= scan->size;
    instruction->target = instruction->has_target ? (uint32_t)target : 0;
}

static bool is_break_in_c(const Scan *scan, uint32_t offset)
{
    return scan->section->bytes->data[offset] == OPCODE_BRK && scan->compiled &&
           strcmp(scan->section->segment, "CODE") == 0 &&
           section_fragment_at(scan->section, offset)->kind == FRAGMENT_BYTES;
}

bool instruction_decode(const Scan *scan, uint32_t offset, Instruction *instruction)
{
    if (offset >= scan->size)
        return false;
    // The bytes of expressions and fills are zero, which is no instruction.
    const uint8_t *bytes = scan->section->bytes->data + offset;
    unsigned length = is_break_in_c(scan, offset) ? 1 : opcode_length(bytes[0]);
    if (length == 0 || length > scan->size - offset)
        return false;
    *instruction = (Instruction){
        .offset = offset,
        .opcode = bytes[0],
        .length = (uint8_t)length,
        .is_branch = opcode_is_branch(bytes[0]),
        .continues = !is_among(bytes[0], "\x40\x4C\x60\x6C\x7C\x80"),
    };
    if (length > 1) {
        const Fragment *operand = section_fragment_at(scan->section, offset + 1);
        instruction->relocated = operand->expr != 0;
        instruction->operand = bytes[1] | (length == 3 ? (unsigned)bytes[2] << 8 : 0);
        find_target(scan, operand, instruction);
    }
    return true;
}

bool instruction_jumps_indirectly(const Scan *scan, const Instruction *instruction)
{
    if (instruction->opcode == OPCODE_JMP_INDIRECT || instruction->opcode == OPCODE_JMP_INDEXED)
        return true;
    // Only inline assembly puts these two together in C.
    if (scan->compiled && instruction->opcode == OPCODE_RTS && instruction->offset > 0)
        return (scan->marks[instruction->offset - 1] & MARK_INSTRUCTION) &&
               scan->section->bytes->data[instruction->offset - 1] == OPCODE_PHA;
    if (instruction->opcode != OPCODE_JSR && instruction->opcode != OPCODE_JMP)
        return false;
    const uint16_t *marks = scan->marks + instruction->offset;
    bool placeholder =
        !instruction->relocated && (instruction->operand == 0 || instruction->operand == 0xFFFF);
    return placeholder || ((marks[1] | marks[2]) & MARK_WRITTEN);
}

typedef struct {
    uint32_t offset;
    int pushed;
    bool called; // so the return address that it may pull is not the entry's
} Path;

// As `lda $0101,x` does after `tsx`, with nothing pushed.
static bool reads_return_in_place(const Instruction *instruction, int pushed)
{
    int depth = (int)instruction->operand - STACK_PAGE - pushed;
    return is_among(instruction->opcode, "\xBD\xBC\xFE\x7D") && (depth == 1 || depth == 2);
}

static void note_instruction(const Scan *scan, const Instruction *instruction, Path *path,
                             Flow *flow)
{
    g_array_append_val(flow->instructions, *instruction);
    path->pushed += is_among(instruction->opcode, "\x08\x48\x5A\xDA");
    path->pushed -= is_among(instruction->opcode, "\x28\x68\x7A\xFA");
    bool pulled = path->pushed < 0 && !path->called;
    bool indirect = instruction_jumps_indirectly(scan, instruction) ||
                    (instruction->opcode == OPCODE_RTS && path->pushed >= 2);
    flow->pulls_return |=
        pulled || (!path->called && reads_return_in_place(instruction, path->pushed));
    flow->jumps_indirectly |= indirect;
    flow->calls_indirectly |= indirect && (!pulled || instruction->opcode == OPCODE_JSR);
}

static void take_path(const Scan *scan, Path path, uint8_t *seen, GArray *paths, Flow *flow)
{
    Instruction instruction;
    while (!seen[path.offset]) {
        if (!instruction_decode(scan, path.offset, &instruction)) {
            flow->lost = true;
            return;
        }
        seen[path.offset] = true;
        note_instruction(scan, &instruction, &path, flow);
        bool calls = instruction.opcode == OPCODE_JSR;
        if (instruction.has_target) {
            Path other = {instruction.target, calls ? 0 : path.pushed, path.called || calls};
            g_array_append_val(paths, other);
        }
        if (!instruction.continues)
            return;
        unsigned arguments = calls && instruction.operand == MLI_ENTRY ? MLI_ARGUMENT_BYTES : 0;
        path.offset = MIN(path.offset + instruction.length + arguments, scan->size);
    }
}

Flow flow_follow(const Scan *scan, uint32_t entry, uint8_t *seen)
{
    Flow flow = {.instructions = g_array_new(FALSE, FALSE, sizeof(Instruction))};
    g_autofree uint8_t *own = seen ? NULL : g_malloc0(scan->size + 1);
    g_autoptr(GArray) paths = g_array_new(FALSE, FALSE, sizeof(Path));
    Path first = {entry, 0, false};
    g_array_append_val(paths, first);
    for (uint32_t i = 0; i < paths->len; i++)
        take_path(scan, g_array_index(paths, Path, i), seen ? seen : own, paths, &flow);
    return flow;
}

void flow_clear(Flow *flow)
{
    g_clear_pointer(&flow->instructions, g_array_unref);
}
