#include "emulator/tracker/recorder.h"

// A long run makes hundreds of millions of steps, so the trace is reduced a part at a time.
enum {
    STEPS_PER_PART = 1 << 23
};

Recorder *recorder_new(const Layout *layout)
{
    Recorder *recorder = g_new0(Recorder, 1);
    recorder->names = g_ptr_array_new();
    recorder->numbers = g_new0(uint32_t, layout->pieces->len + 1);
    recorder->trace = g_array_new(false, false, sizeof(uint32_t));
    for (unsigned i = 0; i < layout->pieces->len; i++) {
        if (layout_piece(layout, i)->movable) {
            g_ptr_array_add(recorder->names, (gpointer)layout_piece(layout, i)->name);
            recorder->numbers[i] = recorder->names->len;
        }
    }
    return recorder;
}

void recorder_free(Recorder *recorder)
{
    if (!recorder)
        return;
    g_ptr_array_unref(recorder->names);
    g_array_unref(recorder->trace);
    g_clear_pointer(&recorder->profile, profile_free);
    g_free(recorder->numbers);
    g_free(recorder);
}

static void reduce(Recorder *recorder)
{
    g_autoptr(Profile) part =
        profile_from_trace((const char *const *)recorder->names->pdata, recorder->names->len,
                           (const void *)recorder->trace->data, recorder->trace->len);
    if (recorder->profile)
        profile_merge(recorder->profile, part);
    else
        recorder->profile = g_steal_pointer(&part);
    g_array_set_size(recorder->trace, 0);
}

void recorder_enter(Recorder *recorder, unsigned piece, bool called)
{
    uint32_t number = recorder->numbers[piece];
    if (!number || (number == recorder->last && !called))
        return;
    recorder->last = number;
    g_array_append_val(recorder->trace, (uint32_t){number - 1});
    if (recorder->trace->len == STEPS_PER_PART)
        reduce(recorder);
}

Profile *recorder_take_profile(Recorder *recorder)
{
    reduce(recorder);
    return g_steal_pointer(&recorder->profile);
}
