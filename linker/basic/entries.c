// BASIC.SYSTEM looks for the line in the file that it has loaded, so the bootstrap gets a line of
// each such number. The compiled program then finds the number in CURLIN.
#include "basic/entries.h"

#include <string.h>

enum {
    CURRENT_LINE_ADDRESS = 117,
    MOST_ENTRIES = 32,
};

static void add_entry(Program *program, unsigned number)
{
    unsigned at = 0;
    while (at < program->entries->len && g_array_index(program->entries, unsigned, at) < number)
        at++;
    if (number &&
        (at == program->entries->len || g_array_index(program->entries, unsigned, at) != number))
        g_array_insert_val(program->entries, at, number);
}

static void find_commands(Parser *parser, const GRegex *command, const char *name,
                          const ListingLine *line)
{
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(command, (const char *)line->tokens, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *file = g_match_info_fetch(match, 1);
        g_autofree char *digits = g_match_info_fetch(match, 2);
        unsigned number = (unsigned)g_ascii_strtoull(digits, NULL, 10);
        int offset = 0;
        g_match_info_fetch_pos(match, 2, &offset, NULL);
        if (token_place(line->tokens, (size_t)offset) != PLACE_STRING)
            continue;
        if (g_ascii_strcasecmp(file, name) != 0)
            listing_warning(line, (size_t)offset, parser->diag,
                            "if %s is compiled too, it needs --entry %u", file, number);
        else if (listing_find(parser->program->listing, number))
            add_entry(parser->program, number);
    }
}

static void emit_byte_test(Parser *parser, unsigned address, unsigned byte)
{
    emit_whole(parser, (int)address);
    emit(parser, OP_PEEK);
    emit_operand(parser, OP_WITH_BYTE + OPERATOR_COMPARE, OPERAND_BYTE, byte);
    emit(parser, OP_VALUE_IF + ORDER_EQUAL);
}

void compile_entries(Parser *parser, const char *name, const GArray *given)
{
    Program *program = parser->program;
    const Listing *listing = program->listing;
    for (unsigned i = 0; given && i < given->len; i++) {
        unsigned number = g_array_index(given, unsigned, i);
        if (listing_find(listing, number))
            add_entry(program, number);
        else
            diag_error(parser->diag, "--entry %u: the program has no such line", number);
    }
    g_autoptr(GRegex) command =
        g_regex_new("(?:RUN|CHAIN) *(?:[^\",]*/)?([A-Z0-9.]+)[^\"]*, *@ *(\\d{1,5})",
                    G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL);
    for (size_t i = 0; i < listing->count; i++) {
        if (memchr(listing->lines[i].tokens, '@', listing->lines[i].length))
            find_commands(parser, command, name, &listing->lines[i]);
    }
    if (program->entries->len > MOST_ENTRIES)
        diag_error(parser->diag, "a program can be started at %d lines, not %u", MOST_ENTRIES,
                   program->entries->len);

    parser->code = program->start;
    for (unsigned i = 0; i < program->entries->len; i++) {
        unsigned number = g_array_index(program->entries, unsigned, i);
        emit_byte_test(parser, CURRENT_LINE_ADDRESS, number & UINT8_MAX);
        emit(parser, OP_PUSH);
        emit_byte_test(parser, CURRENT_LINE_ADDRESS + 1, number >> 8);
        emit(parser, OP_WITH_STACK + OPERATOR_AND);
        emit(parser, OP_TEST);
        emit_operand(parser, OP_JUMP_IF + ORDER_GREATER, OPERAND_JUMP,
                     LABEL_FIRST_LINE + (unsigned)(listing_find(listing, number) - listing->lines));
    }
    emit_operand(parser, OP_GOTO, OPERAND_JUMP, LABEL_FIRST_LINE);
    parser->code = program->code;
}
