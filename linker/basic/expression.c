// Expressions, by precedence climbing. Nothing is reordered or folded but a minus sign on a
// constant: the ROM rounds the left operand and not the right, so even A*B and B*A can differ.
#include "basic/addresses.h"
#include "basic/parser.h"

enum {
    LEVEL_ANY,
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_RELATION,
    LEVEL_SUM,
    LEVEL_PRODUCT,
    LEVEL_POWER,
};

enum {
    SMALLEST_WHOLE = -32512,
    LARGEST_WHOLE = 32767,
    // Deeper than this the ROM takes over, for it checks the stack as it goes.
    MOST_WAITING = 6,
};

static const Value NUMBER = {.kind = VALUE_NUMBER};
static const Value STRING = {.kind = VALUE_STRING};

static Value parse_above(Parser *parser, unsigned level);

void make_number(Parser *parser, Value value)
{
    if (value.kind == VALUE_STRING)
        fail(parser, FAULT_TYPE_MISMATCH);
    else if (value.kind == VALUE_CONDITION)
        emit(parser, OP_VALUE_IF + value.condition);
}

Value parse_value(Parser *parser)
{
    size_t start = parser->offset;
    unsigned first = parser->code->len;
    Value value = parse_above(parser, LEVEL_ANY);
    if (parser->waiting < MOST_WAITING || value.kind == VALUE_STRING)
        return value;
    g_array_set_size(parser->code, first);
    emit_text(parser, OP_EVALUATE, start, parser->offset);
    return NUMBER;
}

Value parse_comparison(Parser *parser)
{
    return parse_above(parser, LEVEL_AND);
}

ValueKind parse_expression(Parser *parser)
{
    Value value = parse_value(parser);
    if (value.kind == VALUE_STRING)
        return VALUE_STRING;
    make_number(parser, value);
    return VALUE_NUMBER;
}

void parse_number(Parser *parser)
{
    make_number(parser, parse_value(parser));
}

static void parse_string(Parser *parser)
{
    if (parse_expression(parser) != VALUE_STRING)
        fail(parser, FAULT_TYPE_MISMATCH);
}

int32_t parse_address(Parser *parser)
{
    unsigned first = parser->code->len;
    int32_t value = 0;
    parse_number(parser);
    if (!emitted_whole(parser, first, &value) || ABS(value) > UINT16_MAX)
        return -1;
    if ((int16_t)value >= SMALLEST_WHOLE) {
        g_array_set_size(parser->code, first);
        emit_whole(parser, (int16_t)value);
    }
    return (uint16_t)value;
}

static void emit_constant(Parser *parser, Constant constant)
{
    int32_t whole = 0;
    if (constant_is_whole(constant, &whole) && whole <= LARGEST_WHOLE) {
        emit_whole(parser, whole);
        return;
    }
    Instruction *real = emit(parser, OP_REAL);
    real->kind = OPERAND_CONSTANT;
    real->constant = constant;
}

static Value parse_literal(Parser *parser)
{
    const uint8_t *tokens = parser->line->tokens;
    size_t start = ++parser->offset;
    while (tokens[parser->offset] && tokens[parser->offset] != '"')
        parser->offset++;
    emit_text(parser, OP_TEXT, start, parser->offset);
    accept_token(parser, '"');
    return STRING;
}

Place parse_place(Parser *parser)
{
    Place place = {.name = parse_name(parser)};
    if (!accept_token(parser, '('))
        return place;
    parser->waiting++;
    do {
        if (place.subscripts++)
            emit(parser, OP_SUBSCRIPT);
        parse_number(parser);
    } while (accept_token(parser, ','));
    parser->waiting--;
    expect_token(parser, ')');
    if (place.subscripts > MAX_SUBSCRIPTS)
        listing_error(parser->line, parser->offset - 1, parser->diag,
                      "an array can have %d subscripts, not %u", MAX_SUBSCRIPTS, place.subscripts);
    return place;
}

// `first_op` is the form for one subscript, which those for two and for more follow.
void emit_element(Parser *parser, unsigned first_op, Place place)
{
    unsigned op = first_op == OP_DIM ? OP_DIM : first_op + MIN(place.subscripts, 3) - 1;
    *emit(parser, op) = (Instruction){
        .op = op, .kind = OPERAND_ARRAY, .name = place.name, .value = place.subscripts};
}

static Value parse_variable(Parser *parser)
{
    Place place = parse_place(parser);
    bool string = (place.name & NAME_TYPE) == NAME_STRING;
    if (place.subscripts)
        emit_element(parser, OP_GET_1, place);
    else
        emit_named(parser, string ? OP_LOAD_STRING : OP_LOAD, place.name);
    return string ? STRING : NUMBER;
}

static Value parse_substring(Parser *parser, uint8_t token)
{
    parse_string(parser);
    emit(parser, OP_PUSH_STRING);
    expect_token(parser, ',');
    parser->waiting++;
    parse_number(parser);
    if (token != TOKEN_MID) {
        emit(parser, token == TOKEN_LEFT ? OP_LEFT : OP_RIGHT);
    } else if (accept_token(parser, ',')) {
        emit(parser, OP_PUSH_BYTE);
        parse_number(parser);
        emit(parser, OP_MID);
    } else {
        emit(parser, OP_MID_REST);
    }
    parser->waiting--;
    return STRING;
}

// Parses the arguments, between the parentheses.
static Value parse_function(Parser *parser, uint8_t token)
{
    switch (token) {
    case TOKEN_LEFT:
    case TOKEN_RIGHT:
    case TOKEN_MID:
        return parse_substring(parser, token);
    case TOKEN_LEN:
    case TOKEN_ASC:
    case TOKEN_VAL:
        parse_string(parser);
        emit(parser, token == TOKEN_LEN ? OP_LEN : token == TOKEN_ASC ? OP_ASC : OP_VAL);
        return NUMBER;
    case TOKEN_STR:
    case TOKEN_CHR:
        parse_number(parser);
        emit(parser, token == TOKEN_STR ? OP_STR : OP_CHR);
        return STRING;
    case TOKEN_INT:
    case TOKEN_ABS:
    case TOKEN_SGN:
        parse_number(parser);
        emit(parser, token == TOKEN_INT ? OP_INT : token == TOKEN_ABS ? OP_ABS : OP_SGN);
        return NUMBER;
    case TOKEN_PEEK:
        note_soft_switch(parser, parse_address(parser));
        emit(parser, OP_PEEK);
        return NUMBER;
    case TOKEN_SCRN:
        parse_number(parser);
        emit(parser, OP_CELL);
        expect_token(parser, ',');
        parse_number(parser);
        emit(parser, OP_SCRN);
        return NUMBER;
    case TOKEN_USR: {
        bool string = parse_expression(parser) == VALUE_STRING;
        emit_operand(parser, OP_USR, OPERAND_BYTE, string ? UINT8_MAX : 0);
        return NUMBER;
    }
    case TOKEN_FRE:
    case TOKEN_POS: {
        bool string = parse_expression(parser) == VALUE_STRING;
        emit_operand(parser, string ? OP_STRING_FUNCTION : OP_FUNCTION, OPERAND_BYTE, token);
        return NUMBER;
    }
    default:
        parse_number(parser);
        emit_operand(parser, OP_FUNCTION, OPERAND_BYTE, token);
        return NUMBER;
    }
}

static Value parse_user_function(Parser *parser)
{
    Name name = parse_name(parser);
    if (name & NAME_TYPE)
        fail(parser, name & NAME_FUNCTION ? FAULT_SYNTAX : FAULT_TYPE_MISMATCH);
    expect_token(parser, '(');
    parse_number(parser);
    expect_token(parser, ')');
    emit_named(parser, OP_CALL_FUNCTION, name | NAME_FUNCTION);
    return NUMBER;
}

static void negate(Parser *parser, unsigned first)
{
    Instruction *only = emitted_alone(parser, first);
    int32_t whole = 0;
    if (only && only->op == OP_REAL) {
        only->constant.negative ^= true;
    } else if (emitted_whole(parser, first, &whole) && -whole >= SMALLEST_WHOLE) {
        g_array_set_size(parser->code, first);
        emit_whole(parser, -whole);
    } else {
        emit(parser, OP_NEGATE);
    }
}

// An operand. A sign or NOT binds tighter than any operator, so -2^2 is 4.
static Value parse_element(Parser *parser)
{
    uint8_t token = peek_token(parser);
    unsigned first = parser->code->len;
    if (g_ascii_isdigit(token) || token == '.') {
        Constant constant;
        if (!constant_parse(parser->line->tokens, &parser->offset, &constant))
            fail(parser, FAULT_OVERFLOW);
        emit_constant(parser, constant);
        return NUMBER;
    }
    if (g_ascii_isupper(token))
        return parse_variable(parser);
    if (token == '"')
        return parse_literal(parser);
    if (accept_token(parser, TOKEN_PLUS))
        return parse_element(parser);
    if (accept_token(parser, TOKEN_FN))
        return parse_user_function(parser);
    if (accept_token(parser, TOKEN_MINUS)) {
        make_number(parser, parse_element(parser));
        negate(parser, first);
        return NUMBER;
    }
    if (accept_token(parser, TOKEN_NOT)) {
        Value value = parse_element(parser);
        if (value.kind == VALUE_CONDITION)
            return (Value){VALUE_CONDITION, value.condition ^ ORDER_ANY};
        make_number(parser, value);
        emit(parser, OP_NOT);
        return NUMBER;
    }
    bool function = token >= TOKEN_FIRST_FUNCTION && token <= TOKEN_LAST;
    parser->offset += function;
    if (token != TOKEN_SCRN)
        expect_token(parser, '(');
    if (parser->fault != FAULT_NONE)
        return NUMBER;
    Value value = function ? parse_function(parser, token) : parse_value(parser);
    expect_token(parser, ')');
    return value;
}

// Joining strings binds tightest of all.
static Value parse_operand(Parser *parser)
{
    Value value = parse_element(parser);
    while (value.kind == VALUE_STRING && accept_token(parser, TOKEN_PLUS)) {
        emit(parser, OP_PUSH_STRING);
        parser->waiting++;
        if (parse_element(parser).kind != VALUE_STRING)
            fail(parser, FAULT_TYPE_MISMATCH);
        parser->waiting--;
        emit(parser, OP_CONCATENATE);
    }
    return value;
}

static unsigned operator_level(uint8_t token)
{
    switch (token) {
    case TOKEN_OR:
        return LEVEL_OR;
    case TOKEN_AND:
        return LEVEL_AND;
    case TOKEN_GREATER:
    case TOKEN_EQUAL:
    case TOKEN_LESS:
        return LEVEL_RELATION;
    case TOKEN_PLUS:
    case TOKEN_MINUS:
        return LEVEL_SUM;
    case TOKEN_TIMES:
    case TOKEN_DIVIDE:
        return LEVEL_PRODUCT;
    case TOKEN_POWER:
        return LEVEL_POWER;
    default:
        return LEVEL_ANY;
    }
}

static unsigned operator_code(uint8_t token)
{
    switch (token) {
    case TOKEN_PLUS:
        return OPERATOR_ADD;
    case TOKEN_MINUS:
        return OPERATOR_SUBTRACT;
    case TOKEN_TIMES:
        return OPERATOR_MULTIPLY;
    case TOKEN_DIVIDE:
        return OPERATOR_DIVIDE;
    case TOKEN_POWER:
        return OPERATOR_POWER;
    case TOKEN_AND:
        return OPERATOR_AND;
    default:
        return OPERATOR_OR;
    }
}

// Parses the right operand, and applies the operator in its shortest form.
static void apply(Parser *parser, unsigned operation, unsigned level)
{
    unsigned push = parser->code->len;
    emit(parser, OP_PUSH);
    parser->waiting++;
    make_number(parser, parse_above(parser, level));
    parser->waiting--;
    if (parser->fault != FAULT_NONE)
        return;
    Instruction start = *instruction_at(parser->code, push + 1);
    bool alone = emitted_alone(parser, push + 1);
    if (alone && start.op == OP_LOAD) {
        g_array_set_size(parser->code, push);
        emit_named(parser, OP_WITH_VARIABLE + operation, start.name);
    } else if (alone && (start.op == OP_ZERO || start.op == OP_ONE || start.op == OP_BYTE)) {
        g_array_set_size(parser->code, push);
        emit_operand(parser, OP_WITH_BYTE + operation, OPERAND_BYTE, start.value);
    } else {
        if (start.op == OP_LOAD) {
            g_array_remove_index(parser->code, push);
            instruction_at(parser->code, push)->op = OP_PUSH_LOAD;
        }
        emit(parser, OP_WITH_STACK + operation);
    }
}

static Value parse_relation(Parser *parser, Value left)
{
    unsigned condition = 0;
    while (operator_level(peek_token(parser)) == LEVEL_RELATION) {
        unsigned outcome = 1U << (peek_token(parser) - TOKEN_GREATER);
        if (condition & outcome)
            fail(parser, FAULT_SYNTAX);
        condition |= outcome;
        parser->offset++;
    }
    if (left.kind == VALUE_STRING) {
        emit(parser, OP_PUSH_STRING);
        parser->waiting++;
        // The ROM loses track of the type if another relation follows.
        if (parse_above(parser, LEVEL_RELATION).kind != VALUE_STRING ||
            operator_level(peek_token(parser)) == LEVEL_RELATION)
            fail(parser, FAULT_TYPE_MISMATCH);
        parser->waiting--;
        emit(parser, OP_COMPARE_STRINGS);
    } else {
        make_number(parser, left);
        apply(parser, OPERATOR_COMPARE, LEVEL_RELATION);
    }
    if (condition != ORDER_ANY)
        return (Value){VALUE_CONDITION, condition};
    emit_whole(parser, 1);
    return NUMBER;
}

static Value parse_above(Parser *parser, unsigned level)
{
    Value value = parse_operand(parser);
    for (uint8_t token; token = peek_token(parser), operator_level(token) > level;) {
        if (operator_level(token) == LEVEL_RELATION) {
            value = parse_relation(parser, value);
            continue;
        }
        make_number(parser, value);
        parser->offset++;
        apply(parser, operator_code(token), operator_level(token));
        value = NUMBER;
    }
    return value;
}
