#include "support/machines.h"

#include "disk/firmware.h"

static bool have_rom(RomKind kind)
{
    g_autoptr(GBytes) rom = firmware_rom(kind);
    return rom != NULL;
}

bool have_real_firmware(void)
{
    g_autoptr(ProdosSystem) prodos = firmware_prodos(NULL);
    return prodos && prodos->basic_system && have_rom(ROM_APPLE2_PLUS) && have_rom(ROM_APPLE2E);
}

bool have_mame(void)
{
    return false;
}
