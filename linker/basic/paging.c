#include "basic/paging.h"

#include <string.h>

enum {
    // Paging less than this would not win back the memory that the patch takes.
    WORTH_PAGING = 5 * 1024,
};

static bool names_the_patch(const Listing *listing)
{
    for (size_t i = 0; i < listing->count; i++) {
        g_autofree char *text = g_ascii_strup((const char *)listing->lines[i].tokens, -1);
        if (strstr(text, "VIRT.MEM"))
            return true;
    }
    return false;
}

PagingNeeds paging_needs(const Program *program)
{
    return (PagingNeeds){
        .scratch = program->has_computed_dim || program->array_bytes >= WORTH_PAGING,
        .patch = program->uses_virtual_arrays || names_the_patch(program->listing),
    };
}

void paging_warn(const Program *program, Diagnostics *diag)
{
    if (!paging_needs(program).scratch)
        return;
    // A command follows Ctrl-D, typed into the string or in a variable or CHR$(4) before it.
    g_autoptr(GRegex) store =
        g_regex_new("(?:[$)] *;? *\"|\"\\x04) *\\KSTORE", G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL);
    for (size_t i = 0; i < program->listing->count; i++) {
        const ListingLine *line = &program->listing->lines[i];
        g_autoptr(GMatchInfo) match = NULL;
        int offset = 0;
        if (!g_regex_match(store, (const char *)line->tokens, 0, &match) ||
            !g_match_info_fetch_pos(match, 0, &offset, NULL))
            continue;
        listing_warning(line, (size_t)offset, diag,
                        "STORE will leave out the elements of any array that does not fit memory");
        diag_note(diag, "to keep such an array, declare it with & SAVE in place of DIM");
        return;
    }
}
