// Statements. One that is rare, waits for the user, belongs to machine code or is faulty keeps its
// tokens, and the ROM executes it.
#include "basic/addresses.h"
#include "basic/parser.h"

#include <string.h>

enum {
    HIRES_PAGE_ADDRESS = 230,
    FIRST_HIRES_PAGE = 0x20,
    SECOND_HIRES_PAGE = 0x40,
};

static bool is_string(Place place)
{
    return (place.name & NAME_TYPE) == NAME_STRING;
}

static void insert(Parser *parser, unsigned at, unsigned op)
{
    Instruction instruction = {.op = op};
    g_array_insert_val(parser->code, at, instruction);
}

static Place parse_destination(Parser *parser)
{
    Place place = parse_place(parser);
    if (place.subscripts)
        emit_element(parser, OP_TARGET_1, place);
    return place;
}

static void emit_store(Parser *parser, Place place)
{
    bool integer = (place.name & NAME_TYPE) == NAME_INTEGER;
    if (place.subscripts)
        emit(parser, is_string(place) ? OP_PUT_STRING : integer ? OP_PUT_INTEGER : OP_PUT);
    else
        emit_named(parser,
                   is_string(place) ? OP_STORE_STRING
                   : integer        ? OP_STORE_INTEGER
                                    : OP_STORE,
                   place.name);
}

static void compile_let(Parser *parser)
{
    Place place = parse_destination(parser);
    expect_token(parser, TOKEN_EQUAL);
    unsigned first = parser->code->len;
    if ((parse_expression(parser) == VALUE_STRING) != is_string(place))
        fail(parser, FAULT_TYPE_MISMATCH);
    Instruction *only = emitted_alone(parser, first);
    if (only && only->op == OP_TEXT)
        only->op = OP_LASTING_TEXT;
    emit_store(parser, place);
}

static void compile_read(Parser *parser)
{
    do {
        unsigned first = parser->code->len;
        Place place = parse_destination(parser);
        if (parser->fault != FAULT_NONE) {
            emit_operand(parser, OP_ERROR, OPERAND_BYTE, (unsigned)recover(parser, first));
            parser->offset = statement_end(parser->line->tokens, parser->offset);
            return;
        }
        emit(parser, is_string(place) ? OP_READ_STRING : OP_READ_NUMBER);
        emit_store(parser, place);
    } while (accept_token(parser, ','));
    if (at_statement_end(parser))
        emit(parser, OP_END_READ);
}

static void compile_dim(Parser *parser)
{
    do {
        Place place = parse_place(parser);
        if (!place.subscripts) {
            emit_named(parser, is_string(place) ? OP_LOAD_STRING : OP_LOAD, place.name);
            emit_store(parser, place);
            continue;
        }
        emit_element(parser, OP_DIM, place);
    } while (accept_token(parser, ','));
}

static void compile_print(Parser *parser)
{
    unsigned statement = parser->code->len;
    bool new_line = true;
    while (!at_statement_end(parser)) {
        uint8_t token = peek_token(parser);
        unsigned first = parser->code->len;
        new_line = false;
        if (accept_token(parser, ';'))
            continue;
        if (accept_token(parser, ',')) {
            emit(parser, OP_COMMA);
        } else if (accept_token(parser, TOKEN_TAB) || accept_token(parser, TOKEN_SPC)) {
            parse_number(parser);
            expect_token(parser, ')');
            emit(parser, token == TOKEN_TAB ? OP_TAB : OP_SPC);
        } else {
            bool string = parse_expression(parser) == VALUE_STRING;
            if (first == statement && parser->program->writes_files &&
                has_effects(parser->code, first))
                insert(parser, first, OP_BEGIN_PRINT);
            Instruction *only = emitted_alone(parser, first);
            if (only && only->op == OP_TEXT)
                only->op = OP_PRINT_TEXT;
            else
                emit(parser, string ? OP_PRINT_STRING : OP_PRINT_NUMBER);
            new_line = true;
        }
    }
    Instruction *last =
        parser->code->len > statement ? instruction_at(parser->code, parser->code->len - 1) : NULL;
    if (new_line && last && last->op == OP_PRINT_TEXT)
        last->op = OP_PRINT_LINE;
    else
        emit(parser, new_line ? OP_NEWLINE : OP_END_PRINT);
}

static void compile_poke(Parser *parser)
{
    size_t start = parser->offset;
    unsigned first = parser->code->len;
    int32_t address = parse_address(parser);
    note_poke(parser, start, first);
    note_soft_switch(parser, address);
    emit(parser, OP_ADDRESS);
    expect_token(parser, ',');
    first = parser->code->len;
    int32_t value = 0;
    parse_number(parser);
    if (address == HIRES_PAGE_ADDRESS && emitted_whole(parser, first, &value)) {
        parser->program->uses_hires[0] |= value == FIRST_HIRES_PAGE;
        parser->program->uses_hires[1] |= value == SECOND_HIRES_PAGE;
    }
    emit(parser, OP_POKE);
}

// False if the routine is left to parse what follows the address.
static bool compile_call(Parser *parser)
{
    size_t start = parser->offset;
    unsigned first = parser->code->len;
    parse_address(parser);
    note_call(parser, start, first);
    emit(parser, OP_CALL);
    return at_statement_end(parser);
}

static void compile_memory_limit(Parser *parser, uint8_t token)
{
    Program *program = parser->program;
    int32_t address = parse_address(parser);
    emit(parser, token == TOKEN_LOMEM ? OP_LOMEM : OP_HIMEM);
    if (address <= 0)
        return;
    if (token == TOKEN_LOMEM) {
        program->lomem = MAX(program->lomem, (unsigned)address);
    } else if (!program->himem || (unsigned)address < program->himem) {
        program->himem = (unsigned)address;
        program->himem_line = parser->line;
    }
}

static void compile_pair(Parser *parser, unsigned first_op, unsigned second_op)
{
    parse_number(parser);
    emit(parser, first_op);
    expect_token(parser, ',');
    parse_number(parser);
    emit(parser, second_op);
}

static void compile_graphics(Parser *parser, uint8_t token)
{
    if (token == TOKEN_PLOT) {
        compile_pair(parser, OP_CELL, OP_PLOT);
    } else if (token == TOKEN_HLIN || token == TOKEN_VLIN) {
        compile_pair(parser, OP_CELL, OP_SPAN);
        expect_token(parser, TOKEN_AT);
        parse_number(parser);
        emit(parser, token == TOKEN_HLIN ? OP_HLIN : OP_VLIN);
    } else if (token == TOKEN_HPLOT) {
        if (peek_token(parser) != TOKEN_TO)
            compile_pair(parser, OP_COLUMN, OP_HPLOT);
        while (accept_token(parser, TOKEN_TO))
            compile_pair(parser, OP_COLUMN, OP_HPLOT_TO);
    } else {
        parse_number(parser);
        emit(parser, OP_SHAPE);
        if (accept_token(parser, TOKEN_AT))
            compile_pair(parser, OP_COLUMN, OP_POSITION);
        emit(parser, token == TOKEN_DRAW ? OP_DRAW : OP_XDRAW);
    }
}

// False if the statement is left to the ROM.
static bool compile_simple(Parser *parser, uint8_t token)
{
    switch (token) {
    case TOKEN_LET:
        if (parser->watches_variables)
            return false;
        compile_let(parser);
        return true;
    case TOKEN_PRINT:
        compile_print(parser);
        return true;
    case TOKEN_READ:
        compile_read(parser);
        return true;
    case TOKEN_DIM:
        compile_dim(parser);
        return true;
    case TOKEN_POKE:
        compile_poke(parser);
        return true;
    case TOKEN_DATA:
        parser->offset = statement_end(parser->line->tokens, parser->offset);
        return true;
    case TOKEN_CALL:
        return compile_call(parser);
    case TOKEN_LOMEM:
    case TOKEN_HIMEM:
        compile_memory_limit(parser, token);
        return true;
    case TOKEN_TRACE:
        emit_operand(parser, OP_TRACE, OPERAND_BYTE,
                     system_sees_statement(parser) ? TRACE_ON : TRACE_SOON);
        return true;
    case TOKEN_NOTRACE:
        emit_operand(parser, OP_TRACE, OPERAND_BYTE, TRACE_OFF);
        return true;
    case TOKEN_PLOT:
    case TOKEN_HLIN:
    case TOKEN_VLIN:
    case TOKEN_HPLOT:
    case TOKEN_DRAW:
    case TOKEN_XDRAW:
        compile_graphics(parser, token);
        return true;
    case TOKEN_HGR:
    case TOKEN_HGR2:
        parser->program->uses_hires[token == TOKEN_HGR2] = true;
        G_GNUC_FALLTHROUGH;
    case TOKEN_GR:
    case TOKEN_TEXT:
    case TOKEN_HOME:
    case TOKEN_NORMAL:
    case TOKEN_INVERSE:
    case TOKEN_FLASH:
    case TOKEN_RESTORE:
        emit_operand(parser, OP_PLAIN_STATEMENT, OPERAND_BYTE, token);
        return true;
    case TOKEN_HTAB:
    case TOKEN_VTAB:
    case TOKEN_COLOR:
    case TOKEN_HCOLOR:
    case TOKEN_ROT:
    case TOKEN_SCALE:
    case TOKEN_SPEED:
    case TOKEN_PR:
    case TOKEN_IN:
        parse_number(parser);
        emit_operand(parser, OP_BYTE_STATEMENT, OPERAND_BYTE, token);
        return true;
    case TOKEN_AMPERSAND: {
        uint8_t command = peek_token(parser);
        parser->program->uses_virtual_arrays |=
            command == TOKEN_SAVE || command == TOKEN_STORE || command == TOKEN_CLEAR;
        return false;
    }
    default:
        return false;
    }
}

// Whether the instructions make a string from one that they have made, which is then left dead on
// the heap, and go on without the assignment that would have looked at the free space.
static bool leaves_dead_strings(const GArray *code, unsigned first)
{
    for (unsigned i = first, made = 0; i < code->len; i++) {
        const Instruction *instruction = instruction_at(code, i);
        switch (instruction->op) {
        case OP_CONCATENATE:
        case OP_STR:
        case OP_CHR:
        case OP_LEFT:
        case OP_RIGHT:
        case OP_MID:
        case OP_MID_REST:
            made++;
            break;
        case OP_PRINT_STRING:
        case OP_COMPARE_STRINGS:
        case OP_LEN:
        case OP_ASC:
        case OP_VAL:
            if (made > 1)
                return true;
            made = 0;
            break;
        case OP_ROM:
            return memchr(instruction->text, '$', instruction->value);
        case OP_STORE_STRING:
        case OP_PUT_STRING:
        case OP_COLLECT:
            return false;
        default:
            break;
        }
    }
    return false;
}

static bool compile_one(Parser *parser)
{
    unsigned first = parser->code->len;
    size_t start = parser->offset;
    uint8_t token = peek_token(parser);
    if (token >= TOKEN_FIRST && token <= TOKEN_LAST_STATEMENT)
        parser->offset++;
    else
        token = TOKEN_LET;

    bool ends_line = false;
    bool compiled = compile_control(parser, token, &ends_line) || compile_simple(parser, token);
    if (!compiled || parser->fault != FAULT_NONE) {
        if (parser->fault != FAULT_NONE)
            recover(parser, first);
        g_array_set_size(parser->code, first);
        parser->offset = statement_end(parser->line->tokens, start);
        emit_text(parser, OP_ROM, start, parser->offset);
        if ((token == TOKEN_LET || token == TOKEN_CALL || token == TOKEN_AMPERSAND) &&
            memchr(parser->line->tokens + start, '"', parser->offset - start))
            emit(parser, OP_KEEP_TEXT);
        return true;
    }
    if (ends_line || at_statement_end(parser))
        return !ends_line;
    // The statement has done its work by the time the interpreter sees what follows it.
    fail(parser, FAULT_SYNTAX);
    emit_operand(parser, OP_ERROR, OPERAND_BYTE, (unsigned)recover(parser, parser->code->len));
    return false;
}

bool compile_statement(Parser *parser)
{
    if (at_statement_end(parser))
        return true;
    unsigned first = parser->code->len;
    bool goes_on = compile_one(parser);
    if (leaves_dead_strings(parser->code, first))
        insert(parser, first, OP_COLLECT);
    return goes_on;
}
