#include "support/basic_judge.h"
#include "support/files.h"

#include <glob.h>
#include <string.h>

static void scripted_listing_free(void *data)
{
    ScriptedListing *program = data;
    g_free(program->name);
    g_free(program->listing);
    g_free(program->keys);
    g_free(program);
}

GPtrArray *basic_scripted_listings(const char *folder)
{
    GPtrArray *programs = g_ptr_array_new_with_free_func(scripted_listing_free);
    g_autofree char *pattern = g_build_filename(folder, "*.txt", NULL);
    glob_t found = {0};
    glob(pattern, 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        g_autofree char *stem = g_strndup(found.gl_pathv[i], strlen(found.gl_pathv[i]) - 4);
        g_autofree char *path = g_strconcat(stem, ".bas", NULL);
        Diagnostics diag = {0};
        ScriptedListing program = {g_path_get_basename(stem),
                                   file_read_text(path, LISTING_MAX_FILE_SIZE, &diag),
                                   file_read_text(found.gl_pathv[i], LISTING_MAX_FILE_SIZE, &diag)};
        if (diag.errors)
            g_error("cannot read the listing %s and its input", stem);
        g_ptr_array_add(programs, g_memdup2(&program, sizeof program));
    }
    globfree(&found);
    return programs;
}
