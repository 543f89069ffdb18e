// cc65 libraries. Members stay as bytes until they are needed.
#pragma once

#include "object/object.h"

typedef struct {
    char *name; // "apple2.lib(fopen.o)"
    GBytes *bytes;
    GPtrArray *exports; // names
} Member;

bool library_recognise(GBytes *bytes);
// The members, in order.
GPtrArray *library_read(const char *name, GBytes *bytes, Diagnostics *diag);
Object *member_read(const Member *member, Diagnostics *diag);

// A library of these Objects, each under its own name.
GBytes *library_write(const GPtrArray *objects);
