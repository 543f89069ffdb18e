// Listings from outside the tree.
#include "basic/check.h"
#include "support/basic_judge.h"
#include "support/files.h"

#include <glob.h>

GStrv basic_listings_in(const char *folder)
{
    g_autofree char *here = g_build_filename(folder, "*.bas", NULL);
    g_autofree char *below = g_build_filename(folder, "*", "*.bas", NULL);
    glob_t found = {0};
    glob(here, 0, NULL, &found);
    glob(below, GLOB_APPEND, NULL, &found);
    GStrv paths = found.gl_pathc ? g_strdupv(found.gl_pathv) : g_new0(char *, 1);
    globfree(&found);
    return paths;
}

char *basic_read_listing(const char *path)
{
    g_autoptr(GString) log = g_string_new(NULL);
    Diagnostics diag = {.log = log};
    g_autofree char *text = file_read_text(path, LISTING_MAX_FILE_SIZE, &diag);
    g_autoptr(Listing) listing = text ? listing_from_text(path, text, &diag) : NULL;
    return listing && listing_check(listing, &diag) ? g_steal_pointer(&text) : NULL;
}
