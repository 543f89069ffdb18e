// The expressions of an object: trees in one array, which ld65 evaluates.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef uint32_t ExprId; // 0 is no expression

enum {
    EXPR_PLUS = 0x01,
    EXPR_MINUS = 0x02,
    EXPR_AND = 0x08,
    EXPR_LAST_BINARY = 0x15,
    EXPR_FIRST_UNARY = 0x41,
    EXPR_BANK = 0x45, // of an address in a unit: the unit's number
    EXPR_LOW_BYTE = 0x48,
    EXPR_HIGH_BYTE = 0x49,
    EXPR_NEAR_ADDRESS = 0x50,
    EXPR_LITERAL = 0x81,
    EXPR_IMPORT = 0x82,
    EXPR_SECTION = 0x83,
};

typedef struct {
    uint8_t op;
    int32_t value; // of a leaf: the number, or the index of the import or section
    ExprId left;
    ExprId right;
} Expr;

// A label or an import, plus a constant. ca65 writes a label as "section + offset" and leaves
// what the source added to it outside, so `table+4` can be told from the label after the table,
// unless the table is first in its section.
typedef struct {
    ExprId node; // the label or import alone
    bool imported;
    uint32_t index; // of the import or section
    int32_t offset; // of the label in its section
    int32_t addend;
} Term;

static inline Expr *expr_at(const GArray *exprs, ExprId id)
{
    return &g_array_index(exprs, Expr, id);
}

ExprId expr_add(GArray *exprs, Expr expr);
ExprId expr_literal(GArray *exprs, int32_t value);
ExprId expr_label(GArray *exprs, uint32_t section, int32_t offset);
ExprId expr_unary(GArray *exprs, uint8_t op, ExprId operand);
ExprId expr_plus(GArray *exprs, ExprId base, int32_t addend);

// True if the whole expression is one term.
bool expr_as_term(const GArray *exprs, ExprId id, Term *term);
// Appends every term in the expression.
void expr_terms(const GArray *exprs, ExprId id, GArray *terms);
