#include "emulator/run.h"

#include "disk/firmware.h"
#include "emulator/builtin.h"

static bool is_bootable(const Volume *volume)
{
    VolumeEntry kernel;
    return volume_block(volume, 0)[0] != 0 && volume_lookup(volume, "PRODOS", &kernel) == PRODOS_OK;
}

static bool choose_firmware(const RunOptions *options, FirmwareChoice *choice, Diagnostics *diag)
{
    RomKind kind = options->model == MODEL_IIE ? ROM_APPLE2E : ROM_APPLE2_PLUS;
    g_autoptr(GBytes) rom = firmware_rom(kind);
    bool bootable = is_bootable(options->disks[0].volume);
    *choice = FIRMWARE_REAL;
    if (!rom) {
        diag_error(diag, "this run needs %s", firmware_rom_title(kind));
        firmware_note_rom(kind, diag);
    } else if (!bootable) {
        diag_error(diag, "this run needs a disk that boots ProDOS");
        firmware_note_prodos(diag);
    }
    return rom && bootable;
}

RunResult *run_program(const RunOptions *options, Diagnostics *diag)
{
    g_autoptr(RunResult) result = g_new0(RunResult, 1);
    result->transcript = g_string_new(NULL);
    result->marks = g_array_new(false, false, sizeof(Mark));
    result->watched = g_array_new(false, false, sizeof(Registers));
    result->extra_stats = json_object();
    if (!choose_firmware(options, &result->firmware, diag))
        return NULL;
    Session session;
    session_init(&session, options, result);
    bool ran = builtin_run(&session, diag);
    session_clear(&session);
    return ran ? g_steal_pointer(&result) : NULL;
}

void run_result_free(RunResult *result)
{
    if (!result)
        return;
    g_free(result->failure);
    g_string_free(result->transcript, true);
    g_array_unref(result->marks);
    g_array_unref(result->watched);
    json_decref(result->extra_stats);
    g_free(result);
}

Screen run_screen(const RunResult *result)
{
    return (Screen){result->main, result->aux, &result->switches};
}
