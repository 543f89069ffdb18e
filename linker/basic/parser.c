#include "basic/parser.h"

uint8_t peek_token(Parser *parser)
{
    if (parser->fault != FAULT_NONE)
        return 0;
    while (parser->line->tokens[parser->offset] == ' ')
        parser->offset++;
    return parser->line->tokens[parser->offset];
}

bool accept_token(Parser *parser, uint8_t token)
{
    if (peek_token(parser) != token)
        return false;
    parser->offset++;
    return true;
}

void expect_token(Parser *parser, uint8_t token)
{
    if (!accept_token(parser, token))
        fail(parser, FAULT_SYNTAX);
}

bool at_statement_end(Parser *parser)
{
    uint8_t next = peek_token(parser);
    return next == 0 || next == ':';
}

size_t statement_end(const uint8_t *tokens, size_t offset)
{
    for (bool quoted = false; tokens[offset] && (quoted || tokens[offset] != ':'); offset++)
        quoted ^= tokens[offset] == '"';
    return offset;
}

bool system_sees_statement(const Parser *parser)
{
    return instruction_at(parser->code, parser->code->len - 1)->op == OP_STATEMENT;
}

void fail(Parser *parser, Fault fault)
{
    if (parser->fault != FAULT_NONE)
        return;
    parser->fault = fault;
    parser->fault_offset = parser->offset;
}

Fault recover(Parser *parser, unsigned first)
{
    Fault fault = parser->fault;
    const char *message = fault == FAULT_SYNTAX          ? "SYNTAX"
                          : fault == FAULT_OVERFLOW      ? "OVERFLOW"
                          : fault == FAULT_TYPE_MISMATCH ? "TYPE MISMATCH"
                                                         : "NEXT WITHOUT FOR";
    listing_warning(parser->line, parser->fault_offset, parser->diag,
                    "this gives ?%s ERROR when it is reached", message);
    parser->fault = FAULT_NONE;
    parser->waiting = 0;
    g_array_set_size(parser->code, first);
    return fault;
}

Name parse_name(Parser *parser)
{
    if (!g_ascii_isupper(peek_token(parser))) {
        fail(parser, FAULT_SYNTAX);
        return 0;
    }
    Name name = (Name)(parser->line->tokens[parser->offset++] << 8);
    for (uint8_t next; next = peek_token(parser), g_ascii_isupper(next) || g_ascii_isdigit(next);
         parser->offset++) {
        if (!(name & 0xFF))
            name |= next;
    }
    if (accept_token(parser, '$'))
        return name | NAME_STRING;
    return accept_token(parser, '%') ? name | NAME_INTEGER : name;
}

unsigned new_label(Parser *parser)
{
    return parser->program->label_count++;
}

Instruction *emit(Parser *parser, unsigned op)
{
    Instruction instruction = {.op = op};
    g_array_append_val(parser->code, instruction);
    return instruction_at(parser->code, parser->code->len - 1);
}

void emit_operand(Parser *parser, unsigned op, OperandKind kind, unsigned value)
{
    *emit(parser, op) = (Instruction){.op = op, .kind = kind, .value = value};
}

void emit_named(Parser *parser, unsigned op, Name name)
{
    *emit(parser, op) = (Instruction){.op = op, .kind = OPERAND_VARIABLE, .name = name};
}

void emit_text(Parser *parser, unsigned op, size_t from, size_t to)
{
    *emit(parser, op) = (Instruction){.op = op,
                                      .kind = OPERAND_TEXT,
                                      .value = (unsigned)(to - from),
                                      .text = parser->line->tokens + from};
}

void emit_whole(Parser *parser, int value)
{
    if (value == 0 || value == 1)
        emit_operand(parser, value ? OP_ONE : OP_ZERO, OPERAND_NONE, (unsigned)value);
    else if (value > 0 && value <= UINT8_MAX)
        emit_operand(parser, OP_BYTE, OPERAND_BYTE, (unsigned)value);
    else
        emit_operand(parser, OP_WORD, OPERAND_WORD, (uint16_t)value);
}

Instruction *emitted_alone(const Parser *parser, unsigned first)
{
    return parser->code->len == first + 1 ? instruction_at(parser->code, first) : NULL;
}

bool instruction_whole(const Instruction *instruction, int32_t *value)
{
    unsigned op = instruction->op;
    if (op == OP_REAL)
        return constant_is_whole(instruction->constant, value);
    *value = (int16_t)instruction->value;
    return op == OP_ZERO || op == OP_ONE || op == OP_BYTE || op == OP_WORD;
}

bool emitted_whole(const Parser *parser, unsigned first, int32_t *value)
{
    const Instruction *only = emitted_alone(parser, first);
    return only && instruction_whole(only, value);
}

bool has_effects(const GArray *code, unsigned first)
{
    for (unsigned i = first; i < code->len; i++) {
        unsigned op = instruction_at(code, i)->op;
        switch (op) {
        case OP_ZERO:
        case OP_ONE:
        case OP_BYTE:
        case OP_WORD:
        case OP_REAL:
        case OP_LOAD:
        case OP_PUSH:
        case OP_PUSH_LOAD:
        case OP_NOT:
        case OP_NEGATE:
        case OP_INT:
        case OP_ABS:
        case OP_LOAD_STRING:
        case OP_PUSH_STRING:
        case OP_COMPARE_STRINGS:
        case OP_LEN:
        case OP_TEXT:
        case OP_WITH_STACK + OPERATOR_COMPARE:
        case OP_WITH_STACK + OPERATOR_AND:
        case OP_WITH_STACK + OPERATOR_OR:
        case OP_WITH_VARIABLE + OPERATOR_COMPARE:
        case OP_WITH_BYTE + OPERATOR_COMPARE:
        case OP_WITH_BYTE + OPERATOR_ADD:
        case OP_WITH_BYTE + OPERATOR_SUBTRACT:
            break;
        case OP_CHR:
            if (instruction_at(code, i - 1)->op != OP_BYTE)
                return true;
            break;
        default:
            if (op <= OP_VALUE_IF || op >= OP_VALUE_IF + ORDER_ANY)
                return true;
        }
    }
    return false;
}
