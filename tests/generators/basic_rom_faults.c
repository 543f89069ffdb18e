#include "generators/basic_program.h"

enum {
    VALUE_TYPE = 0x11,
    LOOP_VARIABLE_PAGE = 0x86,
    GUARD_BYTE = 0xAC,
    RETURN_SEARCH = 0xD971,
    STACK_OPERAND = 0xDE20,
};

// RETURN and POP mean to pass over every open FOR, but stop at one whose variable lies at $xxFF.
// A comparison rounds its left operand even if it is a string, which moves it to the wrong address.
static void mend(G_GNUC_UNUSED void *context, Machine *machine)
{
    if (machine->cpu.registers.pc == RETURN_SEARCH)
        machine_poke(machine, LOOP_VARIABLE_PAGE, 0xFF);
    else if (machine_peek(machine, VALUE_TYPE) != 0)
        machine_poke(machine, GUARD_BYTE, 0);
}

static void watch(G_GNUC_UNUSED void *context, Machine *machine)
{
    unsigned observer = machine_observe(machine, (Observer){.execute = mend});
    machine_watch(machine, observer, ACCESS_EXECUTE, RETURN_SEARCH, RETURN_SEARCH);
    machine_watch(machine, observer, ACCESS_EXECUTE, STACK_OPERAND, STACK_OPERAND);
}

RunWatcher basic_rom_mender(void)
{
    return (RunWatcher){.start = watch};
}
