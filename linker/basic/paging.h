// What a program may come to need of the virtual-array patch.
#pragma once

#include "basic/program.h"

typedef struct {
    bool scratch; // it may have to page an array that does not fit
    bool patch;   // it uses the patch's statements, or installs the patch itself
} PagingNeeds;

PagingNeeds paging_needs(const Program *program);

// The root file must then end with the patch's image.
static inline bool paging_needs_image(PagingNeeds needs)
{
    return needs.scratch || needs.patch;
}
