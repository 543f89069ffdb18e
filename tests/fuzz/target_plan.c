// A plan file, given to the planner for a fixed program.

#include "planning.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = fuzz_text(data, size);
    if (!text)
        return 0;
    Diagnostics *diag = fuzz_diagnostics();
    g_autoptr(PlanFile) file = plan_file_parse(text, "a.plan", diag);
    if (fuzz_accepted(file, diag))
        fuzz_plan(fuzz_graph(), (PlanOptions){.plan_file = file}, diag);
    return 0;
}
