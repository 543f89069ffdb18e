// The order in which a program ran its routines, by name, reduced to what placement needs.
//
// A routine that is entered while it is among the few most recently used leaves no step in the
// trace; the routines that ran in between are counted against it instead (Smith, "Two methods
// for the efficient analysis of memory address trace data", 1977).
#pragma once

#include "support/diag.h"

enum {
    PROFILE_STEP_LIMIT = 1000000, // later steps are not kept
};

typedef struct {
    uint32_t routine;
    uint32_t between; // ran between two uses of `routine`
    uint64_t count;
} NearUse;

typedef struct {
    GPtrArray *names; // of routines
    GArray *uses;     // uint64_t for each: how often control entered it
    GArray *steps;    // uint32_t: routines, in order
    GArray *near;     // NearUse
} Profile;

// `trace` holds an index into `names` for each time that control passed into a routine that may
// move, from another such routine or through the root: by call, jump or return.
Profile *profile_from_trace(const char *const *names, uint32_t name_count, const uint32_t *trace,
                            size_t length);
Profile *profile_new(void);
Profile *profile_parse(const char *text, const char *path, Diagnostics *diag);
Profile *profile_read(const char *path, Diagnostics *diag);
bool profile_write(const Profile *profile, const char *path, Diagnostics *diag);
// As if the other run followed this one.
void profile_merge(Profile *profile, const Profile *other);
void profile_free(Profile *profile);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Profile, profile_free)
