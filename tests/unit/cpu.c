#include "emulator/cpu.h"
#include "support/files.h"

#include <criterion/criterion.h>
#include <string.h>

enum {
    START = 0x0400
};

typedef struct {
    Cpu cpu;
    uint8_t ram[ADDRESS_SPACE];
} Board;

static Board *board_new(CpuModel model)
{
    Board *board = g_new0(Board, 1);
    board->cpu.model = model;
    board->cpu.registers = (Registers){.pc = START, .s = 0xFF};
    for (unsigned page = 0; page < PAGE_COUNT; page++)
        board->cpu.read_pages[page] = board->cpu.write_pages[page] = &board->ram[page << 8];
    return board;
}

static CpuStop step(Board *board)
{
    board->cpu.deadline = board->cpu.registers.cycles + 1;
    return cpu_run(&board->cpu);
}

// The cycles of one instruction whose operand, and the pointer that it names, are both $1010.
// 0 if the opcode is refused. Flags are set so that no conditional branch is taken.
static unsigned cycles_of(CpuModel model, uint8_t opcode, uint8_t index)
{
    g_autofree Board *board = board_new(model);
    memset(board->ram, 0x10, sizeof board->ram);
    board->ram[START] = opcode;
    board->cpu.takes_brk = true;
    board->cpu.registers.x = board->cpu.registers.y = index;
    board->cpu.registers.p = opcode & 0x20 ? 0 : FLAG_N | FLAG_V | FLAG_Z | FLAG_C;
    return step(board) == CPU_AT_DEADLINE ? (unsigned)board->cpu.registers.cycles : 0;
}

// A row for each high digit of the opcode. '.' is refused, and a letter costs one more cycle when
// indexing crosses a page: 'd' is 4 and 'e' is 5.
static void assert_cycle_table(CpuModel model, const char *const rows[16])
{
    for (unsigned opcode = 0; opcode < 256; opcode++) {
        char cell = rows[opcode >> 4][opcode & 15];
        bool crossing_costs = g_ascii_islower(cell);
        unsigned expected = cell == '.' ? 0 : (unsigned)cell & 0x0F;
        cr_expect_eq(cycles_of(model, (uint8_t)opcode, 1), expected, "opcode $%02X", opcode);
        cr_expect_eq(cycles_of(model, (uint8_t)opcode, 0xF8), expected + crossing_costs,
                     "opcode $%02X across a page", opcode);
    }
}

Test(cpu, cycles_of_every_6502_opcode)
{
    static const char *const rows[] = {
        "76...35.322..46.", "2e...46.2d2..d7.", "66..335.422.446.", "2e...46.2d2..d7.",
        "66...35.322.346.", "2e...46.2d...d7.", "66...35.422.546.", "2e...46.2d...d7.",
        "26..333.2.2.444.", "26..444.252..5..", "262.333.222.444.", "2e..444.2d2.ddd.",
        "262.335.222.446.", "2e...46.2d...d7.", "26..335.222.446.", "2e...46.2d...d7.",
    };
    assert_cycle_table(CPU_6502, rows);
}

Test(cpu, cycles_of_every_65c02_opcode)
{
    static const char *const rows[] = {
        "76..535.322.646.", "2e5.546.2d2.6d7.", "66..335.422.446.", "2e5.446.2d2.dd7.",
        "662..351322.346.", "2e5..46.2d3..d7.", "66..335.422.646.", "2e5.446.2d4.6d7.",
        "36..333.222.444.", "265.444.252.455.", "262.333.222.444.", "2e5.444.2d2.ddd.",
        "262.335.222.446.", "2e5..46.2d3..d7.", "262.335.2221446.", "2e5..4612d41.d7.",
    };
    assert_cycle_table(CPU_65C02, rows);
}

static Registers run_one(CpuModel model, Registers registers, uint8_t opcode, uint8_t operand)
{
    g_autofree Board *board = board_new(model);
    board->cpu.registers = registers;
    board->ram[registers.pc] = opcode;
    board->ram[registers.pc + 1] = operand;
    step(board);
    return board->cpu.registers;
}

Test(cpu, a_taken_branch_costs_one_more_and_another_across_a_page)
{
    Registers near = run_one(CPU_6502, (Registers){.pc = 0x0480}, 0xD0, 0xF0);
    cr_assert(near.pc == 0x0472 && near.cycles == 3);
    Registers far = run_one(CPU_6502, (Registers){.pc = 0x04F0}, 0xD0, 0x10);
    cr_assert(far.pc == 0x0502 && far.cycles == 4);
}

Test(cpu, decimal_mode_differs_between_the_processors)
{
    Registers before = {.pc = START, .a = 0x99, .p = FLAG_D};
    Registers nmos = run_one(CPU_6502, before, 0x69, 0x01);
    cr_assert(nmos.a == 0 && nmos.cycles == 2);
    cr_assert_eq(nmos.p & (FLAG_N | FLAG_Z | FLAG_C), FLAG_N | FLAG_C);
    Registers cmos = run_one(CPU_65C02, before, 0x69, 0x01);
    cr_assert(cmos.a == 0 && cmos.cycles == 3);
    cr_assert_eq(cmos.p & (FLAG_N | FLAG_Z | FLAG_C), FLAG_Z | FLAG_C);
}

Test(cpu, only_the_6502_wraps_an_indirect_jump_within_its_page)
{
    for (CpuModel model = CPU_6502; model <= CPU_65C02; model++) {
        g_autofree Board *board = board_new(model);
        memcpy(&board->ram[START], (const uint8_t[]){0x6C, 0xFF, 0x20}, 3);
        board->ram[0x2000] = 0x11;
        board->ram[0x2100] = 0x22;
        step(board);
        cr_assert_eq(board->cpu.registers.pc, model == CPU_6502 ? 0x1100 : 0x2200);
    }
}

Test(cpu, an_interrupt_waits_for_the_flag_and_pushes_no_break_bit)
{
    g_autofree Board *board = board_new(CPU_6502);
    board->ram[START] = 0x58; // cli
    board->ram[0xFFFF] = 0x30;
    board->cpu.registers.p = FLAG_I;
    board->cpu.irq = true;
    step(board);
    cr_assert_eq(board->cpu.registers.pc, START + 1);
    step(board);
    cr_assert(board->cpu.registers.pc == 0x3000 && board->cpu.registers.cycles == 9);
    cr_assert_eq(board->ram[0x01FD], FLAG_ALWAYS);
}

// Klaus Dormann's tests end in a jump to itself, and its address tells whether they passed.
static void assert_functional_test(CpuModel model, const char *name, uint16_t success)
{
    const char *folder = g_getenv("OVL65_DORMANN_TESTS");
    if (!folder)
        cr_skip_test("set OVL65_DORMANN_TESTS to the bin_files of 6502_65C02_functional_tests");
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GBytes) image = file_read(path, ADDRESS_SPACE, &(Diagnostics){0});
    cr_assert(image && g_bytes_get_size(image) == ADDRESS_SPACE);
    g_autofree Board *board = board_new(model);
    memcpy(board->ram, g_bytes_get_data(image, NULL), ADDRESS_SPACE);
    board->cpu.takes_brk = true;
    board->cpu.deadline = 120000000;
    cr_assert_eq(cpu_run(&board->cpu), CPU_AT_DEADLINE);
    cr_assert_eq(board->cpu.registers.pc, success, "trapped at $%04X", board->cpu.registers.pc);
}

Test(cpu, dormann_6502)
{
    assert_functional_test(CPU_6502, "6502_functional_test.bin", 0x3469);
}

Test(cpu, dormann_6502_on_the_65c02)
{
    assert_functional_test(CPU_65C02, "6502_functional_test.bin", 0x3469);
}

Test(cpu, dormann_65c02)
{
    assert_functional_test(CPU_R65C02, "65C02_extended_opcodes_test.bin", 0x24F1);
}
