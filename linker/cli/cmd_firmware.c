// ovl65 firmware: registers and lists the user's copies of Apple's ROMs and ProDOS.

#include "cli/command.h"
#include "disk/firmware.h"

#include <stdio.h>
#include <string.h>

static int add(char **paths, Diagnostics *diag)
{
    for (char **path = paths; *path; path++) {
        g_autofree char *title = firmware_add(*path, diag);
        if (title)
            printf("%s: %s\n", *path, title);
    }
    return diag->errors ? EXIT_FAULT : EXIT_OK;
}

static int list(void)
{
    g_autofree char *dir = firmware_dir();
    printf("Store: %s\n", dir);
    g_auto(GStrv) versions = firmware_prodos_versions();
    if (!versions[0])
        puts("missing     ProDOS 8, as in ProDOS_2_4_3.po");
    g_autoptr(ProdosSystem) usual = firmware_prodos(NULL);
    for (char **version = versions; *version; version++) {
        g_autoptr(ProdosSystem) system = firmware_prodos(*version);
        printf("%-11s ProDOS %s%s%s\n", system ? "registered" : "damaged", *version,
               system && system->basic_system ? " and BASIC.SYSTEM" : "",
               usual && strcmp(*version, usual->version) == 0 ? " (the default)" : "");
    }
    for (RomKind kind = 0; kind < ROM_KIND_COUNT; kind++) {
        if (kind == ROM_APPLE2_PLUS_VIDEO)
            puts("For MAME only:");
        g_autoptr(GBytes) rom = firmware_rom(kind);
        if (rom)
            printf("registered  %s\n", firmware_rom_title(kind));
        else
            printf("missing     %s, as in %s\n", firmware_rom_title(kind),
                   firmware_rom_usual_name(kind));
    }
    return EXIT_OK;
}

static int run(int argc, char **argv, Diagnostics *diag)
{
    g_autoptr(GOptionContext) options = command_options(&command_firmware, NULL);
    if (!command_parse(&command_firmware, options, &argc, &argv, diag))
        return EXIT_USAGE;
    argv[argc] = NULL;
    if (argc > 2 && strcmp(argv[1], "add") == 0)
        return add(argv + 2, diag);
    if (argc == 2 && strcmp(argv[1], "list") == 0)
        return list();
    return command_usage_error(&command_firmware, diag, "expected 'add FILE...' or 'list'");
}

const Command command_firmware = {
    .name = "firmware",
    .summary = "Register your own copies of Apple's ROMs and ProDOS",
    .operands = "add FILE... | list",
    .example = "ovl65 firmware add Apple2_Plus.rom Apple2e_Enhanced.rom ProDOS_2_4_3.po",
    .run = run,
};
