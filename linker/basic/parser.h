// The compiler's front half, which reads tokens as the interpreter would and emits as it goes.
//
// A fault is not fatal: Applesoft only objects when it gets there. The first one is recorded, the
// rest of the line then reads as empty, and the statement is replaced by one that fails alike.
#pragma once

#include "basic/program.h"

// As PEEK(222) gives them.
typedef enum {
    FAULT_NONE = -1,
    FAULT_NEXT_WITHOUT_FOR = 0,
    FAULT_SYNTAX = 16,
    FAULT_OVERFLOW = 69,
    FAULT_UNDEFINED_LINE = 90,
    FAULT_TYPE_MISMATCH = 163,
} Fault;

typedef struct {
    Program *program;
    Diagnostics *diag;
    GArray *code; // where instructions go
    const ListingLine *line;
    size_t offset;
    Fault fault;
    size_t fault_offset;
    unsigned waiting;     // operands on the stack
    unsigned end_of_line; // its label, or 0 if nothing jumps there
    bool marks_statements;
    bool watches_variables; // the line asks the interpreter where a variable is
    Name loop_variable;     // of the last FOR, if that starts from a whole constant
    int32_t loop_start;
    bool shows_hires;
    bool shows_page_2;
} Parser;

typedef enum {
    VALUE_NUMBER,
    VALUE_STRING,
    VALUE_CONDITION, // a comparison has been made, and not yet turned into 0 or 1
} ValueKind;

typedef struct {
    ValueKind kind;
    unsigned condition;
} Value;

// A variable or an element whose subscripts have been emitted.
typedef struct {
    Name name;
    unsigned subscripts;
} Place;

// parser.c
uint8_t peek_token(Parser *parser);
bool accept_token(Parser *parser, uint8_t token);
void expect_token(Parser *parser, uint8_t token);
bool at_statement_end(Parser *parser);
// The offset of the colon or zero that ends the statement in which `offset` lies.
size_t statement_end(const uint8_t *tokens, size_t offset);
// BASIC.SYSTEM acts on a statement's first token, but not after THEN. Needs `marks_statements`.
bool system_sees_statement(const Parser *parser);
void fail(Parser *parser, Fault fault);
// Warns of the fault, clears it, and drops the instructions from `first` on. Returns the fault.
Fault recover(Parser *parser, unsigned first);
Name parse_name(Parser *parser);
unsigned new_label(Parser *parser);
Instruction *emit(Parser *parser, unsigned op);
void emit_operand(Parser *parser, unsigned op, OperandKind kind, unsigned value);
void emit_named(Parser *parser, unsigned op, Name name);
void emit_text(Parser *parser, unsigned op, size_t from, size_t to);
void emit_whole(Parser *parser, int value);
// True if the instruction loads a whole constant.
bool instruction_whole(const Instruction *instruction, int32_t *value);
// True if the instructions from `first` on are one whole constant.
bool emitted_whole(const Parser *parser, unsigned first, int32_t *value);
// Whether skipping the instructions from `first` on could be noticed: they might fail, or make an
// array.
bool has_effects(const GArray *code, unsigned first);
// The instruction at `first` if it is the last, else NULL.
Instruction *emitted_alone(const Parser *parser, unsigned first);

// expression.c. Leaves a number or a string.
ValueKind parse_expression(Parser *parser);
void parse_number(Parser *parser);
// As parse_number; returns the address if it is a constant, else -1.
int32_t parse_address(Parser *parser);
Place parse_place(Parser *parser);
void emit_element(Parser *parser, unsigned first_op, Place place);
// Parses what may be an operand of AND.
Value parse_comparison(Parser *parser);
Value parse_value(Parser *parser);
void make_number(Parser *parser, Value value);

// control.c: false if the token starts no statement of theirs. `ends_line` is set if what follows
// can never run.
bool compile_control(Parser *parser, uint8_t token, bool *ends_line);
// statement.c: false if the rest of the line can never run.
bool compile_statement(Parser *parser);
