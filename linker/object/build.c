#include "object/build.h"

#include "object/format.h"

#include <string.h>

const char *object_keep(Object *object, const char *text)
{
    return g_string_chunk_insert_const(object->names, text);
}

uint32_t object_add_section(Object *object, const char *segment)
{
    g_ptr_array_add(object->sections, section_new(object_keep(object, segment)));
    return object->sections->len - 1;
}

uint32_t object_section_size(const Object *object, uint32_t section)
{
    return object_section(object, section)->bytes->len;
}

// Returns the fragment's bytes, zeroed.
static uint8_t *put_fragment(Section *section, Fragment fragment)
{
    GArray *fragments = section->fragments;
    Fragment *last =
        fragments->len ? &g_array_index(fragments, Fragment, fragments->len - 1) : NULL;
    fragment.offset = section->bytes->len;
    if (last && last->kind == fragment.kind && !fragment.expr)
        last->size += fragment.size;
    else
        g_array_append_val(fragments, fragment);
    g_byte_array_set_size(section->bytes, fragment.offset + fragment.size);
    return memset(section->bytes->data + fragment.offset, 0, fragment.size);
}

void object_put_bytes(Object *object, uint32_t section, const void *bytes, uint32_t count)
{
    Fragment fragment = {.kind = FRAGMENT_BYTES, .size = count};
    if (count > 0)
        memcpy(put_fragment(object_section(object, section), fragment), bytes, count);
}

void object_put_byte(Object *object, uint32_t section, uint8_t byte)
{
    object_put_bytes(object, section, &byte, 1);
}

void object_put_zeros(Object *object, uint32_t section, uint32_t count)
{
    Fragment fragment = {.kind = FRAGMENT_FILL, .size = count};
    if (count > 0)
        put_fragment(object_section(object, section), fragment);
}

void object_put_expr(Object *object, uint32_t section, ExprId value, uint32_t width)
{
    Fragment fragment = {.kind = FRAGMENT_EXPR, .size = width, .expr = value};
    put_fragment(object_section(object, section), fragment);
}

ExprId object_import(Object *object, const char *name)
{
    uint32_t number = GPOINTER_TO_UINT(g_hash_table_lookup(object->import_numbers, name));
    if (number == 0) {
        Import import = {.name = object_keep(object, name), .address_size = ADDRESS_ABSOLUTE};
        g_array_append_val(object->imports, import);
        number = object->imports->len;
        g_hash_table_insert(object->import_numbers, (gpointer)import.name,
                            GUINT_TO_POINTER(number));
    }
    return expr_add(object->exprs, (Expr){.op = EXPR_IMPORT, .value = (int32_t)number - 1});
}

Symbol *object_export(Object *object, const char *name, ExprId value)
{
    bool constant = expr_at(object->exprs, value)->op == EXPR_LITERAL;
    Symbol symbol = {
        .name = object_keep(object, name),
        .flags = SYMBOL_IS_EXPORT | (constant ? 0 : SYMBOL_IS_EXPR | SYMBOL_IS_LABEL),
        .address_size = ADDRESS_ABSOLUTE,
        .value = value,
    };
    g_array_append_val(object->exports, symbol);
    return &g_array_index(object->exports, Symbol, object->exports->len - 1);
}

static uint32_t file_index(Object *object, const char *name)
{
    for (uint32_t i = 0; i < object->files->len; i++) {
        if (strcmp(g_array_index(object->files, SourceFile, i).name, name) == 0)
            return i;
    }
    SourceFile file = {.name = object_keep(object, name)};
    g_array_append_val(object->files, file);
    return object->files->len - 1;
}

void object_add_line(Object *object, const char *file, uint32_t number, Span bytes)
{
    Line line = {.number = number,
                 .file = file_index(object, file),
                 .type = LINE_HIGH_LEVEL,
                 .spans = {object->ids->len, 1}};
    g_array_append_val(object->ids, object->spans->len);
    g_array_append_val(object->spans, bytes);
    g_array_append_val(object->lines, line);
    object->flags |= OBJECT_HAS_DEBUG_INFO;
}
