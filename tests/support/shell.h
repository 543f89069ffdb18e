// A scratch folder in which commands run as a user would type them.
#pragma once

#include "support/files.h"

// The built ovl65 is first on the PATH. $SRC is the source tree and $SHARE is share/ovl65.
typedef struct {
    ScratchDir *dir;
    char *command; // the last one run, and its results
    char *out;
    char *err;
    int status; // 128 + the signal, if one ended it
} Shell;

Shell *shell_new(void);
void shell_free(Shell *shell);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Shell, shell_free)

// Runs a line of sh with no standard input, and returns its exit status.
int shell_run(Shell *shell, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Files are named from the scratch folder. A file that cannot be read or written aborts.
char *shell_path(const Shell *shell, const char *name);
void shell_write(const Shell *shell, const char *name, const char *text);
void shell_write_bytes(const Shell *shell, const char *name, const void *data, size_t size);
char *shell_read(const Shell *shell, const char *name);
GBytes *shell_read_bytes(const Shell *shell, const char *name);
bool shell_has_file(const Shell *shell, const char *name);

// A path in the source tree.
char *source_path(const char *relative);
