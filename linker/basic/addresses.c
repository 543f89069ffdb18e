#include "basic/addresses.h"

#include <string.h>

enum {
    SHOW_PAGE_2 = 0xC055,
    SHOW_HIRES = 0xC057,
};

static void note_address(Parser *parser, size_t offset, int32_t address)
{
    AddressUse use = {parser->line, offset, (uint16_t)address};
    g_array_append_val(parser->program->addresses, use);
}

// The address if it is a constant, or what a variable is added to, or where its loop starts.
static bool find_base(const Parser *parser, unsigned first, int32_t *address)
{
    if (parser->fault != FAULT_NONE)
        return false;
    const Instruction *start = instruction_at(parser->code, first);
    unsigned count = parser->code->len - first;
    if (count == 1 && start->op == OP_LOAD) {
        *address = parser->loop_start;
        return start->name == parser->loop_variable;
    }
    return instruction_whole(start, address) &&
           (count == 1 || start[1].op == OP_WITH_VARIABLE + OPERATOR_ADD);
}

void note_poke(Parser *parser, size_t offset, unsigned first)
{
    int32_t address = 0;
    if (find_base(parser, first, &address))
        note_address(parser, offset, address);
    else
        parser->program->pokes_anywhere = true;
}

void note_call(Parser *parser, size_t offset, unsigned first)
{
    int32_t address = 0;
    if (find_base(parser, first, &address))
        note_address(parser, offset, address);
}

void note_soft_switch(Parser *parser, int32_t address)
{
    parser->shows_hires |= address == SHOW_HIRES;
    parser->shows_page_2 |= address == SHOW_PAGE_2;
}

void note_loop_start(Parser *parser, Name name, unsigned first)
{
    parser->loop_variable = emitted_whole(parser, first, &parser->loop_start) ? name : 0;
}

void note_binary_loads(Parser *parser)
{
    g_autofree char *text = g_ascii_strup((const char *)parser->line->tokens, -1);
    for (const char *at = text; (at = strchr(at, 'B')); at++) {
        if ((!g_str_has_prefix(at, "BLOAD") && !g_str_has_prefix(at, "BRUN")) ||
            token_place(parser->line->tokens, (size_t)(at - text)) != PLACE_STRING)
            continue;
        const char *option = at;
        const char *end = at + strcspn(at, ":");
        while ((option = strchr(option, ',')) && option < end) {
            option += 1 + strspn(option + 1, " ");
            if (*option == 'A')
                break;
        }
        guint64 address = 0;
        if (option && option < end) {
            bool hex = option[1] == '$';
            address = g_ascii_strtoull(option + 1 + hex, NULL, hex ? 16 : 10);
        }
        if (address)
            note_address(parser, (size_t)(option - text), (int32_t)(address & UINT16_MAX));
        else
            parser->program->pokes_anywhere = true;
    }
}
