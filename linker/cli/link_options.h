// The options that `ovl65 link` and `ovl65 basic` share.
#pragma once

#include "cli/command.h"
#include "disk/bootdisk.h"
#include "emit/loader.h"

// Zero-initialised, it asks for the defaults.
typedef struct {
    char *output; // DIR/NAME
    char *name;   // NAME, as ProDOS spells it
    GStrv operands;
    PlanOptions plan; // memory.reserved is never NULL after parsing
    bool heap_given;
    GStrv pins;
    char *plan_path;
    GStrv profile_paths;
    char *map_path;   // -m
    char *label_path; // -Ln
    char *debug_path; // --dbgfile
    DiskOptions disk;
    LoaderOptions loader;
} LinkOptions;

// Adds the shared options to the context, parses, and checks them. Reports a usage error.
bool link_options_parse(const Command *command, GOptionContext *context, LinkOptions *options,
                        int *argc, char ***argv, Diagnostics *diag);
void link_options_clear(LinkOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LinkOptions, link_options_clear)
