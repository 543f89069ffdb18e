#include "object/expr.h"

ExprId expr_add(GArray *exprs, Expr expr)
{
    g_array_append_val(exprs, expr);
    return exprs->len - 1;
}

ExprId expr_literal(GArray *exprs, int32_t value)
{
    return expr_add(exprs, (Expr){.op = EXPR_LITERAL, .value = value});
}

ExprId expr_label(GArray *exprs, uint32_t section, int32_t offset)
{
    ExprId start = expr_add(exprs, (Expr){.op = EXPR_SECTION, .value = (int32_t)section});
    return expr_plus(exprs, start, offset);
}

ExprId expr_unary(GArray *exprs, uint8_t op, ExprId operand)
{
    return expr_add(exprs, (Expr){.op = op, .left = operand});
}

ExprId expr_plus(GArray *exprs, ExprId base, int32_t addend)
{
    if (addend == 0)
        return base;
    ExprId literal = expr_literal(exprs, addend);
    return expr_add(exprs, (Expr){.op = EXPR_PLUS, .left = base, .right = literal});
}

bool expr_as_term(const GArray *exprs, ExprId id, Term *term)
{
    const Expr *expr = expr_at(exprs, id);
    if (expr->op == EXPR_IMPORT || expr->op == EXPR_SECTION) {
        *term =
            (Term){.node = id, .imported = expr->op == EXPR_IMPORT, .index = (uint32_t)expr->value};
        return true;
    }
    if (expr->op == EXPR_NEAR_ADDRESS)
        return expr_as_term(exprs, expr->left, term);
    if (expr->op != EXPR_PLUS && expr->op != EXPR_MINUS)
        return false;

    bool swapped = expr->op == EXPR_PLUS && expr_at(exprs, expr->left)->op == EXPR_LITERAL;
    ExprId base = swapped ? expr->right : expr->left;
    const Expr *constant = expr_at(exprs, swapped ? expr->left : expr->right);
    if (constant->op != EXPR_LITERAL || !expr_as_term(exprs, base, term))
        return false;
    if (expr->op == EXPR_PLUS && expr_at(exprs, base)->op == EXPR_SECTION && constant->value >= 0) {
        term->node = id;
        term->offset = constant->value;
    } else {
        uint32_t change = (uint32_t)constant->value;
        term->addend =
            (int32_t)((uint32_t)term->addend + (expr->op == EXPR_PLUS ? change : -change));
    }
    return true;
}

void expr_terms(const GArray *exprs, ExprId id, GArray *terms)
{
    Term term;
    if (id == 0)
        return;
    if (expr_as_term(exprs, id, &term)) {
        g_array_append_val(terms, term);
        return;
    }
    expr_terms(exprs, expr_at(exprs, id)->left, terms);
    expr_terms(exprs, expr_at(exprs, id)->right, terms);
}
