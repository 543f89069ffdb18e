#include "emulator/machine.h"

#include <criterion/criterion.h>
#include <string.h>

enum {
    ROM_BYTE = 0x77,
    START = 0x0300,
};

static Machine *blank_machine(MachineModel model, unsigned aux_banks)
{
    g_autoptr(GBytes) rom = g_bytes_new_take(g_strnfill(ROM_BYTES, ROM_BYTE), ROM_BYTES);
    return machine_new(model, aux_banks, rom);
}

static uint8_t touch(Machine *machine, uint16_t address)
{
    return machine->cpu.read(machine, address);
}

Test(machine, the_language_card_takes_two_reads_to_write_and_has_two_banks)
{
    g_autoptr(Machine) machine = blank_machine(MODEL_II_PLUS, 0);
    touch(machine, 0xC080);
    touch(machine, 0xC083);
    machine_poke(machine, 0xD000, 1);
    cr_assert_eq(machine_peek(machine, 0xD000), 0);
    touch(machine, 0xC083);
    machine_poke(machine, 0xD000, 2);
    machine_poke(machine, 0xE000, 3);
    touch(machine, 0xC089);
    machine_poke(machine, 0xD000, 4);
    cr_assert_eq(machine_peek(machine, 0xD000), ROM_BYTE);
    touch(machine, 0xC088);
    cr_assert(machine_peek(machine, 0xD000) == 4 && machine_peek(machine, 0xE000) == 3);
    touch(machine, 0xC080);
    cr_assert_eq(machine_peek(machine, 0xD000), 2);
}

Test(machine, only_the_iie_has_auxiliary_memory)
{
    for (MachineModel model = MODEL_IIE; model <= MODEL_II_PLUS; model++) {
        g_autoptr(Machine) machine = blank_machine(model, 0);
        machine_poke(machine, 0xC005, 0);
        machine_poke(machine, 0x4000, 1);
        machine_poke(machine, 0x0080, 2);
        cr_assert_eq(machine_peek(machine, 0x4000), model == MODEL_II_PLUS);
        cr_assert_eq(touch(machine, 0xC014), model == MODEL_IIE ? 0x80 : 0);
        machine_poke(machine, 0xC003, 0);
        cr_assert(machine_peek(machine, 0x4000) == 1 && machine->memory.main[0x0080] == 2);
    }
}

Test(machine, store80_overrides_the_other_switches_for_the_screen)
{
    g_autoptr(Machine) machine = blank_machine(MODEL_IIE, 0);
    machine_poke(machine, 0xC001, 0);
    touch(machine, 0xC055);
    machine_poke(machine, 0x0400, 1);
    machine_poke(machine, 0x2000, 2);
    touch(machine, 0xC057);
    machine_poke(machine, 0x2000, 3);
    cr_assert(machine->memory.aux[0x0400] == 1 && machine->memory.aux[0x2000] == 3);
    cr_assert_eq(machine->memory.main[0x2000], 2);
}

Test(machine, ramworks_banks_are_separate_and_wrap)
{
    g_autoptr(Machine) machine = blank_machine(MODEL_IIE, 4);
    machine_poke(machine, 0xC009, 0);
    for (uint8_t bank = 0; bank < 5; bank++) {
        machine_poke(machine, 0xC073, bank);
        machine_poke(machine, 0x0000, bank);
    }
    for (uint8_t bank = 0; bank < 4; bank++) {
        machine_poke(machine, 0xC073, bank);
        cr_assert_eq(machine_peek(machine, 0x0000), bank ? bank : 4);
    }
}

static void log_execute(void *log, Machine *machine)
{
    g_string_append_printf(log, "x%04X ", machine->cpu.registers.pc);
}

static uint8_t log_read(void *log, G_GNUC_UNUSED Machine *machine, uint16_t address, uint8_t value)
{
    g_string_append_printf(log, "r%04X ", address);
    return value + 5;
}

static void log_write(void *log, Machine *machine, uint16_t address, uint8_t value)
{
    g_string_append_printf(log, "w%04X=%u ", address, value);
    machine_fail(machine, "stored by $%04X", machine->cpu.registers.pc);
}

Test(machine, an_observer_sees_what_it_watches_and_can_stop_the_run)
{
    // lda $4002, lda $4000, nop, sta $4001, nop
    static const uint8_t code[] = {0xAD, 2, 0x40, 0xAD, 0, 0x40, 0xEA, 0x8D, 1, 0x40, 0xEA};
    g_autoptr(Machine) machine = blank_machine(MODEL_IIE, 0);
    g_autoptr(GString) log = g_string_new(NULL);
    memcpy(&machine->memory.main[START], code, sizeof code);
    machine->cpu.registers.pc = START;
    unsigned observer = machine_observe(
        machine,
        (Observer){.execute = log_execute, .read = log_read, .write = log_write, .context = log});
    machine_watch(machine, observer, ACCESS_EXECUTE, START + 1, 0x03FF);
    machine_unwatch(machine, observer, ACCESS_EXECUTE, START + 6, START + 6);
    machine_watch(machine, observer, ACCESS_READ | ACCESS_WRITE, 0x4000, 0x4001);
    machine_run(machine, 1000);
    cr_assert_str_eq(log->str, "x0303 r4000 x0307 w4001=5 ");
    cr_assert_str_eq(machine->failure, "stored by $0307");
}
