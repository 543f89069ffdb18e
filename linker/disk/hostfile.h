// Host files as ProDOS files. The type comes from a NAME#TTAAAA suffix, else from an AppleSingle
// header, else from the name and content: *.SYSTEM is SYS, *.bas is BAS, text is TXT, the rest BIN.
#pragma once

#include "disk/prodos.h"

// What becomes of a file that does not state its type.
typedef enum {
    HOST_RAW,   // its bytes stay as they are
    HOST_CC65,  // a listing is tokenized; text keeps the line feeds that cc65's stdio expects
    HOST_APPLE, // a listing is tokenized; lines of text end in a carriage return
} HostConversion;

// With a NULL `name`, the file gets the ProDOS name nearest to the host's.
ProdosFile *hostfile_load(const char *path, const char *name, HostConversion conversion,
                          Diagnostics *diag);
// An Applesoft program, as text or tokenized, whatever the host file is called.
ProdosFile *hostfile_load_listing(const char *path, const char *name, Diagnostics *diag);
// Appends each of `paths`, which may be NULL, to a list of ProdosFiles, inside `directory` ("" for
// the volume's). A folder becomes a file of type DIR followed by all that it holds.
bool hostfile_load_all(char *const *paths, const char *directory, HostConversion conversion,
                       GPtrArray *files, Diagnostics *diag);
