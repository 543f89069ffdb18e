// Markdown tables whose columns line up in a terminal too.

#include "bench/bench.h"

#include <string.h>

enum {
    MOST_COLUMNS = 16
};

Table *table_new(const char *heading)
{
    Table *table = g_ptr_array_new_with_free_func(g_free);
    table_row(table, "%s", heading);
    return table;
}

void table_row(Table *table, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(table, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

void table_cell(Table *table, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cell = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *row = g_ptr_array_steal_index(table, table->len - 1);
    table_row(table, "%s|%s", row, cell);
}

void table_finish(Table *table)
{
    int widths[MOST_COLUMNS] = {0};
    for (unsigned row = 0; row < table->len; row++) {
        g_auto(GStrv) cells = g_strsplit(table->pdata[row], "|", MOST_COLUMNS);
        for (size_t i = 0; cells[i]; i++) {
            widths[i] = MAX(widths[i], (int)strlen(cells[i]));
        }
    }
    for (unsigned row = 0; row < table->len; row++) {
        g_auto(GStrv) cells = g_strsplit(table->pdata[row], "|", MOST_COLUMNS);
        for (size_t i = 0; cells[i]; i++) {
            g_print("| %*s ", i == 0 ? -widths[i] : widths[i], cells[i]);
        }
        g_print("|\n");
        for (size_t i = 0; row == 0 && cells[i]; i++) {
            g_autofree char *rule = g_strnfill((size_t)widths[i] + 1, '-');
            g_print("|%s%c%s", rule, i == 0 ? '-' : ':', cells[i + 1] ? "" : "|\n");
        }
    }
    g_print("\n");
    g_ptr_array_unref(table);
}
