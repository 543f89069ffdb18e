// A profile, merged with itself and given to the planner for a fixed program.

#include "planning.h"

enum {
    PLANNED_ONE_IN = 32, // planning takes far longer than parsing
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = fuzz_text(data, size);
    if (!text)
        return 0;
    Diagnostics *diag = fuzz_diagnostics();
    g_autoptr(Profile) profile = profile_parse(text, "a.profile", diag);
    if (!fuzz_accepted(profile, diag))
        return 0;
    g_autoptr(Profile) merged = profile_new();
    profile_merge(merged, profile);
    profile_merge(merged, profile);
    if (g_str_hash(text) % PLANNED_ONE_IN == 0)
        fuzz_plan(fuzz_graph(), (PlanOptions){.profile = merged, .area_size = FUZZ_AREA_SIZE},
                  diag);
    return 0;
}
