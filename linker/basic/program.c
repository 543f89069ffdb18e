// Compiles a listing line by line.
#include "basic/addresses.h"
#include "basic/array_sizes.h"
#include "basic/entries.h"
#include "basic/paging.h"

#include <string.h>

static bool has_token(const ListingLine *line, size_t from, size_t to, uint8_t token)
{
    for (size_t i = from; i < to; i++) {
        if (line->tokens[i] == token && token_place(line->tokens, i) == PLACE_CODE)
            return true;
    }
    return false;
}

static bool listing_has_token(const Listing *listing, uint8_t token)
{
    for (size_t i = 0; i < listing->count; i++) {
        if (has_token(&listing->lines[i], 0, listing->lines[i].length, token))
            return true;
    }
    return false;
}

static bool listing_mentions(const Listing *listing, const char *word)
{
    for (size_t i = 0; i < listing->count; i++) {
        g_autofree char *text = g_ascii_strup((const char *)listing->lines[i].tokens, -1);
        if (strstr(text, word))
            return true;
    }
    return false;
}

// The interpreter makes an assignment's variable before it looks at the right side. That shows in
// FRE, in the bounds of the arrays, and in the address of the last variable that it looked up.
static bool watches_variables(const ListingLine *line)
{
    static const char *const addresses[] = {"(107)", "(108)", "(109)", "(110)", "(131)", "(132)"};
    for (const char *at = (const char *)line->tokens; (at = strchr(at, TOKEN_PEEK)); at++) {
        for (size_t i = 0; i < G_N_ELEMENTS(addresses); i++) {
            if (g_str_has_prefix(at + 1, addresses[i]))
                return true;
        }
    }
    return has_token(line, 0, line->length, TOKEN_FRE);
}

// READ finds DATA only at the very start of a statement.
static void collect_data(Program *program, const ListingLine *line)
{
    for (size_t start = 0; start < line->length;) {
        size_t end = statement_end(line->tokens, start);
        if (line->tokens[start] == TOKEN_DATA) {
            DataStatement data = {line, line->tokens + start + 1, (unsigned)(end - start - 1)};
            g_array_append_val(program->data, data);
        }
        start = end + 1;
    }
}

static void compile_line(Parser *parser, const ListingLine *line)
{
    CodeLine entry = {line, parser->code->len};
    g_array_append_val(parser->program->lines, entry);
    parser->line = line;
    parser->offset = 0;
    parser->end_of_line = 0;
    parser->watches_variables = watches_variables(line);
    emit_operand(parser, OP_LINE, OPERAND_WORD, line->number);
    do {
        size_t end = statement_end(line->tokens, parser->offset);
        if (parser->marks_statements || has_token(line, parser->offset, end, TOKEN_INPUT))
            emit(parser, OP_STATEMENT);
    } while (compile_statement(parser) && accept_token(parser, ':'));
    if (emitted_alone(parser, entry.first))
        g_array_set_size(parser->code, entry.first);
    if (parser->end_of_line)
        emit_operand(parser, MARK_LABEL, OPERAND_NONE, parser->end_of_line);
    collect_data(parser->program, line);
    note_binary_loads(parser);
}

// Running off the end is an END, as often as the user types CONT.
static void compile_end(Parser *parser)
{
    static const uint8_t end[] = {TOKEN_END};
    unsigned label = new_label(parser);
    emit_operand(parser, MARK_LABEL, OPERAND_NONE, label);
    *emit(parser, OP_ROM) =
        (Instruction){.op = OP_ROM, .kind = OPERAND_TEXT, .value = sizeof end, .text = end};
    emit_operand(parser, OP_GOTO, OPERAND_JUMP, label);
}

static void mark_targets(const GArray *code, bool *is_target)
{
    for (unsigned i = 0; i < code->len; i++) {
        const Instruction *instruction = instruction_at(code, i);
        if (instruction->kind == OPERAND_JUMP || instruction->kind == OPERAND_FAR)
            is_target[instruction->value] = true;
    }
}

// A line that is entered only from the one before need not repeat the high byte of its number.
static void shorten_line_numbers(Program *program)
{
    g_autofree bool *is_target = g_new0(bool, program->label_count);
    mark_targets(program->start, is_target);
    mark_targets(program->code, is_target);
    int known_high_byte = -1;
    for (unsigned i = 0; i < program->lines->len; i++) {
        const CodeLine *line = program_line(program, i);
        if (is_target[LABEL_FIRST_LINE + i])
            known_high_byte = -1;
        if (line->first == program_line_end(program, i))
            continue;
        Instruction *first = instruction_at(program->code, line->first);
        if (first->op != OP_LINE)
            continue;
        if (known_high_byte == line->source->number >> 8)
            *first = (Instruction){
                .op = OP_LINE_LOW, .kind = OPERAND_BYTE, .value = line->source->number & 0xFF};
        known_high_byte = line->source->number >> 8;
    }
}

static void clear_function(void *function)
{
    g_array_unref(((Function *)function)->code);
}

Program *program_compile(const Listing *listing, const char *name, const GArray *entries,
                         Diagnostics *diag)
{
    if (listing->count == 0) {
        diag_error(diag, "the program has no lines");
        return NULL;
    }
    g_autoptr(Program) program = g_new0(Program, 1);
    program->listing = listing;
    program->code = g_array_new(false, false, sizeof(Instruction));
    program->start = g_array_new(false, false, sizeof(Instruction));
    program->entries = g_array_new(false, false, sizeof(unsigned));
    program->lines = g_array_new(false, false, sizeof(CodeLine));
    program->functions = g_array_new(false, false, sizeof(Function));
    g_array_set_clear_func(program->functions, clear_function);
    program->data = g_array_new(false, false, sizeof(DataStatement));
    program->addresses = g_array_new(false, false, sizeof(AddressUse));
    program->label_count = LABEL_FIRST_LINE + (unsigned)listing->count;
    bool appends = listing_mentions(listing, "APPEND");
    program->opens_files = appends || listing_mentions(listing, "OPEN");
    program->writes_files = appends || (program->opens_files && listing_mentions(listing, "WRITE"));

    unsigned errors = diag->errors;
    bool resumes = listing_has_token(listing, TOKEN_RESUME);
    Parser parser = {
        .program = program,
        .diag = diag,
        .code = program->code,
        .fault = FAULT_NONE,
        .marks_statements = resumes || listing_has_token(listing, TOKEN_TRACE) ||
                            listing_has_token(listing, TOKEN_PR),
    };
    for (size_t i = 0; i < listing->count; i++)
        compile_line(&parser, &listing->lines[i]);
    compile_end(&parser);
    measure_arrays(program);
    compile_entries(&parser, name, entries);
    if (parser.shows_hires) {
        program->uses_hires[1] |= parser.shows_page_2;
        program->uses_hires[0] |= !program->uses_hires[1];
    }
    if (!resumes) // after bad DATA it goes on under the number of the DATA's line
        shorten_line_numbers(program);
    paging_warn(program, diag);
    return diag->errors == errors ? g_steal_pointer(&program) : NULL;
}

void program_free(Program *program)
{
    g_array_unref(program->code);
    g_array_unref(program->start);
    g_array_unref(program->entries);
    g_array_unref(program->lines);
    g_array_unref(program->functions);
    g_array_unref(program->data);
    g_array_unref(program->addresses);
    g_free(program);
}
