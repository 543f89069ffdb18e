/*
 * logic: shortens a formula in a to e, where ! is not, + is or, ^ is exclusive or and
 * writing side by side is and. A formula's value is its truth table, one bit to a row.
 */
#include "toolbox.h"

#include <ctype.h>
#include <stdio.h>

#define VARIABLES 5
#define ROWS 32
#define TERMS 243 /* each variable is absent, plain or negated */
#define ALWAYS 0xFFFFFFFFUL
#define MAX_NESTING 10

static const uint32_t variables[VARIABLES] = {0xAAAAAAAA, 0xCCCCCCCC, 0xF0F0F0F0, 0xFF00FF00,
                                              0xFFFF0000};
static int nesting;

static uint32_t alternatives(void);

static uint32_t literal(void)
{
    uint32_t table;
    int letter = tolower(peek());
    if (++nesting > MAX_NESTING)
        fail("that is nested too deeply");
    if (accept('!')) {
        table = ALWAYS - literal();
    } else if (accept('(')) {
        table = alternatives();
        expect(')');
    } else if (letter >= 'a' && letter < 'a' + VARIABLES) {
        table = variables[letter - 'a'];
        ++cursor;
    } else {
        fail("expected a to e at '%s'", cursor);
    }
    --nesting;
    return table;
}

static uint32_t conjunction(void)
{
    uint32_t table = literal();
    while (isalpha(peek()) || *cursor == '!' || *cursor == '(')
        table &= literal();
    return table;
}

static uint32_t alternatives(void)
{
    uint32_t table = conjunction();
    for (;;) {
        if (accept('+'))
            table |= conjunction();
        else if (accept('^'))
            table ^= conjunction();
        else
            return table;
    }
}

static int count_rows(uint32_t table)
{
    int count = 0;
    for (; table; table &= table - 1)
        ++count;
    return count;
}

/* A term is a number in base 3, with a digit for each variable. */
static uint32_t table_of(int term)
{
    uint32_t table = ALWAYS;
    int i;
    for (i = 0; term; ++i, term /= 3) {
        if (term % 3 == 1)
            table &= variables[i];
        else if (term % 3 == 2)
            table &= ALWAYS - variables[i];
    }
    return table;
}

static void print_term(int term)
{
    int i;
    if (!term)
        fputs(" true", stdout);
    for (i = 0; term; ++i, term /= 3)
        if (term % 3)
            printf(" %s%c", term % 3 == 2 ? "!" : "", 'a' + i);
}

/* Of the terms that imply the formula, the one that covers most of what is left. */
static int best_term(uint32_t formula, uint32_t left)
{
    int term, best = 0, best_score = 0;
    for (term = 0; term < TERMS; ++term) {
        uint32_t table = table_of(term);
        int score;
        if ((table & formula) != table)
            continue;
        score = count_rows(table & left) * 2 * ROWS + count_rows(table);
        if (score > best_score) {
            best = term;
            best_score = score;
        }
    }
    return best;
}

void tool_logic(void)
{
    uint32_t formula, left;
    nesting = 0;
    formula = alternatives();
    expect_end();
    fputs(formula ? "=" : "= false", stdout);
    for (left = formula; left;) {
        int term = best_term(formula, left);
        print_term(term);
        left -= left & table_of(term);
        if (left)
            fputs(" +", stdout);
    }
    putchar('\n');
}
