#include "emit/outputs.h"

#include "support/files.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

static char *staged_path(const char *path)
{
    return g_strconcat(path, ".ovl65-new", NULL);
}

static bool is_output(const Outputs *outputs, const char *path)
{
    return outputs->paths &&
           g_ptr_array_find_with_equal_func(outputs->paths, path, g_str_equal, NULL);
}

bool outputs_stage(Outputs *outputs, const char *path, const void *data, size_t size,
                   Diagnostics *diag)
{
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return diag_error(diag, "cannot write %s: it is a folder", path);
    char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *staged = staged_path(absolute);
    if (!outputs->paths)
        outputs->paths = g_ptr_array_new_with_free_func(g_free);
    if (is_output(outputs, absolute))
        g_free(absolute);
    else
        g_ptr_array_add(outputs->paths, absolute);
    return file_write(staged, data, size, diag);
}

static void remove_matching(const Outputs *outputs, const char *folder, const char *prefix,
                            const char *pattern)
{
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *path = g_canonicalize_filename(name, folder);
        if (g_str_has_prefix(name, prefix) &&
            g_regex_match_simple(pattern, name + strlen(prefix), G_REGEX_RAW, 0) &&
            !is_output(outputs, path))
            g_remove(path);
    }
}

bool outputs_commit(Outputs *outputs, const char *program, Diagnostics *diag)
{
    for (uint32_t i = 0; i < outputs->paths->len; i++) {
        const char *path = g_ptr_array_index(outputs->paths, i);
        g_autofree char *staged = staged_path(path);
        if (g_rename(staged, path) != 0)
            return diag_error(diag, "cannot write %s: %s", path, g_strerror(errno));
    }
    g_autofree char *absolute = g_canonicalize_filename(program, NULL);
    g_autofree char *folder = g_path_get_dirname(absolute);
    g_autofree char *name = g_path_get_basename(absolute);
    g_autofree char *symbols = g_strconcat(absolute, SYMBOLS_FOLDER_SUFFIX, NULL);
    remove_matching(outputs, folder, name, "^\\.(0[0-9][0-9]|PAGES|RUN)$");
    remove_matching(outputs, symbols, "unit", "^[0-9]+\\.sym$");
    g_clear_pointer(&outputs->paths, g_ptr_array_unref);
    return true;
}

void outputs_clear(Outputs *outputs, const char *program)
{
    for (uint32_t i = 0; outputs->paths && i < outputs->paths->len; i++) {
        g_autofree char *staged = staged_path(g_ptr_array_index(outputs->paths, i));
        g_remove(staged);
    }
    g_clear_pointer(&outputs->paths, g_ptr_array_unref);
    g_autofree char *symbols = g_strconcat(program, SYMBOLS_FOLDER_SUFFIX, NULL);
    g_rmdir(symbols);
}
