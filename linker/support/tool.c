#include "support/tool.h"

#include <stdio.h>

char *tool_run(const char *folder, const char *const *argv, Diagnostics *diag)
{
    g_autofree char *out = NULL;
    g_autofree char *messages = NULL;
    g_autoptr(GError) error = NULL;
    int status = 0;
    if (!g_spawn_sync(folder, (char **)argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &out, &messages,
                      &status, &error)) {
        diag_error(diag, "%s", error->message);
        diag_note(diag, "install cc65, and put its programs on the PATH");
        return NULL;
    }
    if (diag->log)
        g_string_append(diag->log, messages);
    else
        fputs(messages, stderr);
    if (!g_spawn_check_wait_status(status, NULL)) {
        diag_error(diag, "%s failed", argv[0]);
        return NULL;
    }
    return g_steal_pointer(&out);
}
