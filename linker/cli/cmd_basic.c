#include "basic/assemble.h"
#include "basic/check.h"
#include "basic/image.h"
#include "basic/options_object.h"
#include "basic/paging.h"
#include "cli/command.h"
#include "disk/applesingle.h"
#include "disk/bootdisk.h"
#include "generated/image_format.h"
#include "support/files.h"
#include "support/tool.h"

#include <string.h>

static bool add_listing(Listing *listing, const char *path, Diagnostics *diag)
{
    g_autoptr(GBytes) bytes = file_read(path, LISTING_MAX_FILE_SIZE, diag);
    if (!bytes)
        return false;
    bool wrapped = applesingle_detect(bytes);
    g_autoptr(ProdosFile) file = wrapped ? applesingle_parse(bytes, path, diag) : NULL;
    if (wrapped && !file)
        return false;
    size_t size = 0;
    const void *data = g_bytes_get_data(file ? file->data : bytes, &size);
    return listing_add(listing, path, data, size, diag);
}

static bool save(const char *folder, const char *name, GBytes *bytes, Diagnostics *diag)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return file_write(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), diag);
}

// Links the whole program into one stretch of memory.
static bool link_resident(const Program *program, const Slots *slots, const char *name,
                          GPtrArray *files, Diagnostics *diag)
{
    static const char config[] =
        "MEMORY { M: file=%O, start=%S, size=$9600-%S, bank=0; }\n"
        "SEGMENTS { HANDLERS: load=M, align=$100; CODE: load=M; RODATA: load=M; DATA: load=M;\n"
        "OVLINTERPRETED: load=M; BSS: load=M, type=rw; ENTRY: load=M; }\n";
    g_autoptr(ScratchDir) dir = scratch_dir_new(diag);
    g_autoptr(Object) code = assemble_program(program, slots, UINT16_MAX).object;
    g_autoptr(Object) options = options_object_new(program, false);
    object_put_expr(options, object_add_section(options, "ENTRY"),
                    object_import(options, "basic_start"), 2);
    g_autoptr(GBytes) code_bytes = object_write(code);
    g_autoptr(GBytes) options_bytes = object_write(options);
    g_autoptr(GBytes) config_bytes = g_bytes_new_static(config, strlen(config));
    unsigned start = program->uses_hires[1] ? 0x6000 : program->uses_hires[0] ? 0x4000 : 0xB00;
    g_autofree char *start_text = g_strdup_printf("%u", start);
    g_autofree char *library = share_path("lib/basic.lib");
    const char *argv[] = {"ld65", "-C",  "c",   "-S",    start_text, "-o",
                          "root", "p.o", "o.o", library, NULL};
    if (!dir || !save(dir, "p.o", code_bytes, diag) || !save(dir, "o.o", options_bytes, diag) ||
        !save(dir, "c", config_bytes, diag))
        return false;
    g_autofree char *printed = tool_run(dir, argv, diag);
    g_autofree char *path = g_build_filename(dir, "root", NULL);
    g_autoptr(GBytes) bytes = printed ? file_read(path, UINT16_MAX, diag) : NULL;
    if (!bytes)
        return false;
    size_t size = 0;
    const uint8_t *data = g_bytes_get_data(bytes, &size);
    RootPiece piece = {start, bytes};
    Root root = {data[size - 2] | (unsigned)data[size - 1] << 8,
                 start + (unsigned)size,
                 SYSTEM_START - SYSTEM_BUFFER_SIZE,
                 &piece,
                 1,
                 program->entries,
                 paging_needs_image(paging_needs(program))};
    return image_add_files(name, &root, files, diag);
}

static int run(int argc, char **argv, Diagnostics *diag)
{
    g_autofree char *output = NULL;
    g_auto(DiskOptions) disk = {.basic_system = true};
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "Where the program goes", "DIR/NAME"},
        {0},
    };
    g_autoptr(GOptionContext) options = command_options(&command_basic, entries);
    g_option_context_add_group(options, disk_options_group(&disk, true));
    if (!command_parse(&command_basic, options, &argc, &argv, diag))
        return EXIT_USAGE;
    if (!output || argc < 2)
        return command_usage_error(&command_basic, diag, "give -o DIR/NAME and a listing");

    g_autoptr(Listing) listing = listing_new();
    for (int i = 1; i < argc; i++)
        add_listing(listing, argv[i], diag);
    if (diag->errors || !listing_check(listing, diag))
        return EXIT_FAULT;
    g_autofree char *name = g_path_get_basename(output);
    g_autoptr(Program) program = program_compile(listing, name, NULL, diag);
    g_autoptr(Slots) slots = program ? slots_assign(program, diag) : NULL;
    g_autoptr(GPtrArray) files = prodos_files_new();
    return slots && link_resident(program, slots, name, files, diag) &&
                   bootdisk_write(&disk, files, diag)
               ? EXIT_OK
               : EXIT_FAULT;
}

const Command command_basic = {
    .name = "basic",
    .summary = "compile an Applesoft program of any size",
    .operands = "-o DIR/NAME LISTING...",
    .example = "ovl65 basic -o out/TOOL --disk tool.po tool.bas",
    .run = run,
};
