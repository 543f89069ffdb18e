// The statements that move through the program. The ROM cannot stand in for these, as the lines
// that it would look for are gone.
#include "basic/addresses.h"
#include "basic/parser.h"

enum {
    LONGEST_ON_LIST = (REBASE_REACH - 2) / 3,
    ERROR_NUMBER_ADDRESS = 222,
};

static void emit_fault(Parser *parser, Fault fault)
{
    emit_operand(parser, OP_ERROR, OPERAND_BYTE, (unsigned)fault);
}

// No digits mean line 0.
static unsigned parse_target(Parser *parser, bool gosub)
{
    unsigned number = 0;
    for (; g_ascii_isdigit(peek_token(parser)); parser->offset++) {
        number = number * 10 + peek_token(parser) - '0';
        if (number > LISTING_LAST_LINE_NUMBER)
            fail(parser, FAULT_SYNTAX);
    }
    const Listing *listing = parser->program->listing;
    const ListingLine *line = listing_find(listing, number);
    parser->program->names_missing_line |= !line;
    if (!line)
        return gosub ? LABEL_UNDEFINED_SUBROUTINE : LABEL_UNDEFINED;
    return LABEL_FIRST_LINE + (unsigned)(line - listing->lines);
}

static void compile_jump(Parser *parser, unsigned op, OperandKind kind)
{
    unsigned label = parse_target(parser, op == OP_GOSUB);
    if (parser->fault == FAULT_NONE)
        emit_operand(parser, op, kind, label);
    else
        emit_fault(parser, recover(parser, parser->code->len));
}

// Has the ROM evaluate a faulty expression, so that all before the fault happens and the error is
// its own.
static void replace_expression(Parser *parser, unsigned first, size_t start)
{
    Fault fault = recover(parser, first);
    parser->offset = statement_end(parser->line->tokens, start);
    emit_text(parser, OP_EVALUATE, start, parser->offset);
    emit_fault(parser, fault);
}

static void emit_branch(Parser *parser, Value value, bool when, unsigned label)
{
    if (value.kind != VALUE_CONDITION) {
        make_number(parser, value);
        emit(parser, OP_TEST);
        value.condition = ORDER_GREATER | ORDER_LESS;
    }
    unsigned condition = when ? value.condition : value.condition ^ ORDER_ANY;
    emit_operand(parser, OP_JUMP_IF + condition, OPERAND_JUMP, label);
}

static void place_label(Parser *parser, unsigned label)
{
    emit_operand(parser, MARK_LABEL, OPERAND_NONE, label);
}

// Compiles comparisons joined by AND and OR to branches that stop as soon as the answer is known,
// all but the last, which it returns. False if that would skip anything that has an effect.
static bool short_circuit(Parser *parser, unsigned if_true, unsigned if_false, Value *last)
{
    unsigned group = parser->code->len;
    for (bool leading = true;; leading = false) {
        unsigned first = parser->code->len;
        *last = parse_comparison(parser);
        if (last->kind == VALUE_STRING || (!leading && has_effects(parser->code, first)))
            return false;
        if (accept_token(parser, TOKEN_AND)) {
            emit_branch(parser, *last, false, if_false);
        } else if (accept_token(parser, TOKEN_OR)) {
            // What has failed so far is only this alternative.
            unsigned next = new_label(parser);
            for (; group < parser->code->len; group++) {
                Instruction *branch = instruction_at(parser->code, group);
                if (branch->kind == OPERAND_JUMP && branch->value == if_false)
                    branch->value = next;
            }
            emit_branch(parser, *last, true, if_true);
            place_label(parser, next);
        } else {
            return parser->fault == FAULT_NONE;
        }
    }
}

static Value parse_condition(Parser *parser, unsigned if_true)
{
    unsigned first = parser->code->len;
    size_t start = parser->offset;
    Value value;
    if (short_circuit(parser, if_true, parser->end_of_line, &value))
        return value;
    g_array_set_size(parser->code, first);
    parser->offset = start;
    parser->fault = FAULT_NONE;
    parser->waiting = 0;
    value = parse_value(parser);
    if (value.kind != VALUE_STRING || parser->fault != FAULT_NONE)
        return value;
    listing_warning(parser->line, start, parser->diag,
                    "the interpreter's answer to IF with a string is a matter of chance; "
                    "here it is true unless the string is empty");
    emit(parser, OP_LEN);
    return (Value){.kind = VALUE_NUMBER};
}

static bool compile_if(Parser *parser)
{
    unsigned first = parser->code->len;
    size_t start = parser->offset;
    unsigned if_true = new_label(parser);
    if (!parser->end_of_line)
        parser->end_of_line = new_label(parser);
    Value value = parse_condition(parser, if_true);
    if (peek_token(parser) != TOKEN_GOTO)
        expect_token(parser, TOKEN_THEN);
    if (parser->fault != FAULT_NONE) {
        replace_expression(parser, first, start);
        return false;
    }
    if (!accept_token(parser, TOKEN_GOTO) && !g_ascii_isdigit(peek_token(parser))) {
        emit_branch(parser, value, false, parser->end_of_line);
        place_label(parser, if_true);
        return compile_statement(parser);
    }
    unsigned target = parse_target(parser, false);
    if (parser->fault != FAULT_NONE) {
        Fault fault = recover(parser, parser->code->len);
        emit_branch(parser, value, false, parser->end_of_line);
        place_label(parser, if_true);
        emit_fault(parser, fault);
        return false;
    }
    for (unsigned i = first; i < parser->code->len; i++) {
        Instruction *branch = instruction_at(parser->code, i);
        if (branch->kind == OPERAND_JUMP && branch->value == if_true)
            branch->value = target;
    }
    emit_branch(parser, value, true, target);
    return false;
}

static void compile_on(Parser *parser)
{
    parse_number(parser);
    bool gosub = accept_token(parser, TOKEN_GOSUB);
    if (!gosub)
        expect_token(parser, TOKEN_GOTO);
    if (parser->fault != FAULT_NONE)
        return;
    unsigned head = parser->code->len;
    emit_operand(parser, gosub ? OP_ON_GOSUB : OP_ON_GOTO, OPERAND_BYTE, 0);
    do {
        unsigned label = parse_target(parser, gosub);
        if (parser->fault == FAULT_NONE)
            emit_operand(parser, MARK_ENTRY, OPERAND_FAR, label);
    } while (accept_token(parser, ','));
    unsigned count = parser->code->len - head - 1;
    instruction_at(parser->code, head)->value = count;
    if (count > LONGEST_ON_LIST)
        listing_error(parser->line, parser->offset, parser->diag,
                      "ON can choose among %d lines, not %u", LONGEST_ON_LIST, count);
    if (parser->fault != FAULT_NONE) {
        emit_fault(parser, recover(parser, parser->code->len));
        parser->offset = statement_end(parser->line->tokens, parser->offset);
    }
}

static void compile_for(Parser *parser)
{
    Name name = parse_name(parser);
    if (name & NAME_TYPE)
        fail(parser, name & NAME_FUNCTION ? FAULT_SYNTAX : FAULT_TYPE_MISMATCH);
    expect_token(parser, TOKEN_EQUAL);
    unsigned first = parser->code->len;
    parse_number(parser);
    note_loop_start(parser, name, first);
    emit_named(parser, OP_STORE, name);
    expect_token(parser, TOKEN_TO);
    parse_number(parser);
    bool step = accept_token(parser, TOKEN_STEP);
    if (step) {
        emit(parser, OP_LIMIT);
        parse_number(parser);
    }
    emit_named(parser, step ? OP_FOR_STEP : OP_FOR, name);
}

static bool compile_next(Parser *parser)
{
    if (at_statement_end(parser)) {
        emit(parser, OP_NEXT);
        return true;
    }
    do {
        unsigned first = parser->code->len;
        Place place = parse_place(parser);
        if (place.subscripts || place.name & NAME_TYPE)
            fail(parser, FAULT_NEXT_WITHOUT_FOR);
        if (parser->fault != FAULT_NONE) {
            emit_fault(parser, recover(parser, first));
            return false;
        }
        emit_named(parser, OP_NEXT_VARIABLE, place.name);
    } while (accept_token(parser, ','));
    return true;
}

static void compile_def(Parser *parser)
{
    expect_token(parser, TOKEN_FN);
    Name name = parse_name(parser);
    expect_token(parser, '(');
    Function function = {.parameter = parse_name(parser)};
    Name types = (name | function.parameter) & NAME_TYPE;
    if (types)
        fail(parser, types & NAME_FUNCTION ? FAULT_SYNTAX : FAULT_TYPE_MISMATCH);
    expect_token(parser, ')');
    expect_token(parser, TOKEN_EQUAL);
    if (parser->fault != FAULT_NONE)
        return;

    size_t start = parser->offset;
    size_t end = statement_end(parser->line->tokens, start);
    function.text = parser->line->tokens + start;
    function.length = (unsigned)(end - start);
    function.code = parser->code = g_array_new(false, false, sizeof(Instruction));
    parse_number(parser);
    if (!at_statement_end(parser))
        fail(parser, FAULT_SYNTAX);
    if (parser->fault != FAULT_NONE)
        replace_expression(parser, 0, start);
    emit(parser, OP_END_FUNCTION);
    parser->code = parser->program->code;

    *emit(parser, OP_DEFINE) = (Instruction){.op = OP_DEFINE,
                                             .kind = OPERAND_FUNCTION,
                                             .name = name | NAME_FUNCTION,
                                             .value = parser->program->functions->len};
    g_array_append_val(parser->program->functions, function);
}

static void compile_run(Parser *parser)
{
    static const uint8_t clear[] = {TOKEN_CLEAR};
    *emit(parser, OP_ROM) =
        (Instruction){.op = OP_ROM, .kind = OPERAND_TEXT, .value = sizeof clear, .text = clear};
    if (at_statement_end(parser)) {
        emit_operand(parser, OP_GOTO, OPERAND_JUMP, LABEL_FIRST_LINE);
        return;
    }
    // The ROM names this line if there is none to go to.
    emit_operand(parser, OP_LINE, OPERAND_WORD, (uint16_t)(parser->line->number - 256));
    compile_jump(parser, OP_GOTO, OPERAND_JUMP);
}

static void compile_resume(Parser *parser)
{
    if (system_sees_statement(parser)) { // and so clears the error number
        emit_whole(parser, ERROR_NUMBER_ADDRESS);
        emit(parser, OP_ADDRESS);
        emit_whole(parser, 0);
        emit(parser, OP_POKE);
    }
    emit(parser, OP_RESUME);
}

bool compile_control(Parser *parser, uint8_t token, bool *ends_line)
{
    *ends_line = false;
    switch (token) {
    case TOKEN_IF:
        *ends_line = !compile_if(parser);
        return true;
    case TOKEN_GOSUB:
        compile_jump(parser, OP_GOSUB, OPERAND_JUMP);
        parser->offset = statement_end(parser->line->tokens, parser->offset);
        return true;
    case TOKEN_ON:
        compile_on(parser);
        return true;
    case TOKEN_FOR:
        compile_for(parser);
        return true;
    case TOKEN_NEXT:
        *ends_line = !compile_next(parser);
        return true;
    case TOKEN_DEF:
        compile_def(parser);
        return true;
    case TOKEN_POP:
    case TOKEN_RETURN:
        if (!at_statement_end(parser))
            fail(parser, FAULT_SYNTAX);
        emit(parser, token == TOKEN_POP ? OP_POP : OP_RETURN);
        *ends_line = token == TOKEN_RETURN;
        return true;
    case TOKEN_GOTO:
        compile_jump(parser, OP_GOTO, OPERAND_JUMP);
        break;
    case TOKEN_ONERR:
        expect_token(parser, TOKEN_GOTO);
        compile_jump(parser, OP_ONERR, OPERAND_FAR);
        break;
    case TOKEN_RUN:
        compile_run(parser);
        break;
    case TOKEN_RESUME:
        compile_resume(parser);
        break;
    case TOKEN_REM:
        break;
    default:
        return false;
    }
    *ends_line = true;
    return true;
}
