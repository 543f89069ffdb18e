#include "object/build.h"
#include "object/library.h"
#include "support/expect.h"

static GBytes *compile_example(Shell *shell)
{
    shell_write(shell, "a.c",
                "#include <stdio.h>\nstatic const int t[] = {3, 4};\n"
                "int main(void) { int i = 1; printf(\"%d\\n\", t[i]); return 0; }\n");
    assert_runs(shell, "cl65 -t apple2 -g -O -c a.c");
    return shell_read_bytes(shell, "a.o");
}

Test(object, rewritten_object_links_to_the_same_bytes_and_debug_records)
{
    g_autoptr(Shell) shell = shell_new();
    g_autoptr(GBytes) original = compile_example(shell);
    const char *link = "ld65 -t apple2 --dbgfile a.dbg -o a.bin a.o apple2.lib";
    assert_runs(shell, "%s && cat a.bin a.dbg > first", link);

    g_autoptr(Object) object = object_read("a.o", g_bytes_get_data(original, NULL),
                                           g_bytes_get_size(original), &(Diagnostics){0});
    cr_assert(object && object->compiled);
    cr_assert_eq(object->procedures->len, 1);
    g_autoptr(GBytes) written = object_write(object);
    shell_write_bytes(shell, "a.o", g_bytes_get_data(written, NULL), g_bytes_get_size(written));
    assert_runs(shell, "%s && cat a.bin a.dbg | cmp - first", link);
}

Test(object, every_truncation_is_an_error)
{
    g_autoptr(Shell) shell = shell_new();
    g_autoptr(GBytes) original = compile_example(shell);
    g_autoptr(GString) log = g_string_new("");
    for (size_t size = 0; size < g_bytes_get_size(original); size++) {
        g_autofree uint8_t *part = g_memdup2(g_bytes_get_data(original, NULL), size);
        Diagnostics diag = {.log = g_string_truncate(log, 0)};
        cr_assert_null(object_read("a.o", part, size, &diag), "%zu bytes", size);
        assert_contains(log->str, "a.o");
    }
}

Test(object, built_library_is_linked_by_ld65)
{
    g_autoptr(Object) object = object_new("built.o");
    uint32_t code = object_add_section(object, "CODE");
    object_put_byte(object, code, 0x4C);
    object_put_expr(object, code, expr_label(object->exprs, code, 3), 2);
    object_put_expr(object, code, object_import(object, "outside"), 2);
    object_export(object, "start", expr_label(object->exprs, code, 0));
    object_add_line(object, "x.bas", 10, (Span){.section = code, .size = 3});
    g_autoptr(GPtrArray) objects = g_ptr_array_new();
    g_ptr_array_add(objects, object);
    g_autoptr(GBytes) library = library_write(objects);

    g_autoptr(Shell) shell = shell_new();
    shell_write_bytes(shell, "x.lib", g_bytes_get_data(library, NULL), g_bytes_get_size(library));
    shell_write(shell, "x.cfg",
                "MEMORY { M: start = $1000, size = 9, file = %O; } SEGMENTS { CODE: load = M; }");
    assert_runs(shell, "echo '.forceimport start' > u.s && ca65 u.s && "
                       "ld65 -C x.cfg -D outside=0x1234 --dbgfile x.dbg -o x u.o x.lib && "
                       "od -An -tx1 x && grep -c line=10 x.dbg");
    assert_text(shell->out, " 4c 03 10 34 12\n1\n");
}
