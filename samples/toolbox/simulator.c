/*
 * run: executes the code in the pretend memory up to its last RTS, and shows the registers.
 * A call to $FDED prints a character, as on an Apple II. Decimal mode is not simulated.
 */
#include "machine.h"
#include "toolbox.h"

#include <stdio.h>
#include <string.h>

#define MAX_STEPS 2000
#define PRINT_CHARACTER 0xFDEDU
#define STACK_PAGE 0x100

enum Flag {
    CARRY = 1,
    ZERO = 2,
    MASKED = 4,
    OVERFLOW = 64,
    NEGATIVE = 128
};

static uint8_t low_memory[2 * 256];
static uint8_t a, x, y, s, p;
static uint16_t pc;

static uint8_t *at(uint16_t address)
{
    return address < sizeof low_memory ? &low_memory[address] : memory_at(address);
}

/* The 6502 does not carry into the high byte of a pointer's own address. */
static uint16_t pointer_at(uint16_t address)
{
    return *at(address) + 256U * *at((address & 0xFF00U) + (uint8_t)(address + 1));
}

static void set_flag(uint8_t flag, int is_set)
{
    p = is_set ? p | flag : p & (255 - flag);
}

static uint8_t noted(uint8_t value)
{
    set_flag(ZERO, value == 0);
    set_flag(NEGATIVE, value >= 128);
    return value;
}

static void push(uint8_t value)
{
    *at(STACK_PAGE + s) = value;
    --s;
}

static uint8_t pull(void)
{
    ++s;
    return *at(STACK_PAGE + s);
}

static uint16_t effective_address(uint8_t mode)
{
    uint16_t operand = mode == IMPLIED ? 0 : operand_at(pc, mode);
    switch (mode) {
    case IMMEDIATE:
        return pc + 1;
    case ZERO_PAGE_X:
        return (uint8_t)(operand + x);
    case ZERO_PAGE_Y:
        return (uint8_t)(operand + y);
    case INDIRECT_X:
        return pointer_at((uint8_t)(operand + x));
    case INDIRECT_Y:
        return pointer_at(operand) + y;
    case ABSOLUTE_X:
        return operand + x;
    case ABSOLUTE_Y:
        return operand + y;
    case INDIRECT:
        return pointer_at(operand);
    default:
        return operand;
    }
}

static void add(uint8_t value)
{
    unsigned sum = (unsigned)a + value + (p & CARRY);
    set_flag(OVERFLOW, (a >= 128) == (value >= 128) && (a >= 128) != ((uint8_t)sum >= 128));
    set_flag(CARRY, sum > 255);
    a = noted((uint8_t)sum);
}

static void compare(uint8_t left, uint8_t right)
{
    set_flag(CARRY, left >= right);
    noted(left - right);
}

static void shift(uint8_t *cell, int goes_left, int rotates)
{
    uint8_t entering = rotates ? p & CARRY : 0;
    set_flag(CARRY, *cell & (goes_left ? 128 : 1));
    *cell = noted(goes_left ? (uint8_t)(*cell * 2 + entering) : *cell / 2 + entering * 128);
}

/* The register that a letter of an instruction's name stands for. */
static uint8_t *named(char letter)
{
    return letter == 'x' ? &x : letter == 'y' ? &y : letter == 's' ? &s : &a;
}

static int starts(const char *name, const char *start)
{
    return strncmp(name, start, strlen(start)) == 0;
}

static int compute(const char *name, uint8_t *cell)
{
    uint8_t *last = named(name[2]);
    if (starts(name, "ld"))
        *last = noted(*cell);
    else if (starts(name, "st"))
        *cell = *last;
    else if (starts(name, "in") || starts(name, "de")) {
        if (name[2] == 'c')
            last = cell;
        *last = noted(*last + (name[0] == 'i' ? 1 : 255));
    } else if (starts(name, "cmp") || starts(name, "cp"))
        compare(*last, *cell);
    else if (starts(name, "adc"))
        add(*cell);
    else if (starts(name, "sbc"))
        add(255 - *cell);
    else if (starts(name, "and"))
        a = noted(a & *cell);
    else if (starts(name, "ora"))
        a = noted(a | *cell);
    else if (starts(name, "eor"))
        a = noted(a ^ *cell);
    else if (starts(name, "asl") || starts(name, "lsr") || starts(name, "ro"))
        shift(cell, name[2] == 'l', name[0] == 'r');
    else if (starts(name, "bit")) {
        noted(a & *cell);
        p = (p & 0x3F) | (*cell & 0xC0);
    } else
        return 0;
    return 1;
}

static int transfer(const char *name)
{
    if (starts(name, "txs"))
        s = x;
    else if (starts(name, "t"))
        *named(name[2]) = noted(*named(name[1]));
    else if (starts(name, "ph"))
        push(name[2] == 'a' ? a : p | 0x30);
    else if (starts(name, "pla"))
        a = noted(pull());
    else if (starts(name, "plp"))
        p = pull() & 0xCF;
    else if ((starts(name, "cl") || starts(name, "se")) && name[2] != 'd')
        set_flag(name[2] == 'c' ? CARRY : name[2] == 'v' ? OVERFLOW : MASKED, name[0] == 's');
    else
        return starts(name, "nop") || starts(name, "cld");
    return 1;
}

static void return_from_call(void)
{
    pc = pull();
    pc += 256U * pull() + 1;
}

static void step(void)
{
    static const uint8_t tested[] = {NEGATIVE, OVERFLOW, CARRY, ZERO};
    char name[4];
    uint8_t opcode = *at(pc);
    uint8_t mode = opcode_decode(opcode, name);
    uint16_t address;
    if (mode == NO_MODE)
        fail("$%02X at $%04X is no instruction", opcode, pc);
    address = effective_address(mode);
    pc += mode_size(mode);
    if (mode == RELATIVE) {
        if (!(p & tested[opcode >> 6]) == !(opcode & 0x20))
            pc = address;
    } else if (name[0] == 'j') {
        if (name[1] == 's') {
            push((uint8_t)((pc - 1U) >> 8));
            push((uint8_t)(pc - 1));
        }
        pc = address;
    } else if (starts(name, "rts")) {
        return_from_call();
    } else if (!transfer(name) && !compute(name, mode == IMPLIED ? &a : at(address))) {
        fail("stopped by %s at $%04X", name, pc - 1);
    }
}

void tool_run(void)
{
    int steps;
    pc = next_address();
    expect_end();
    a = x = y = p = 0;
    s = 0xFF;
    push(0xFF); /* so that the last RTS goes to address 0 */
    push(0xFF);
    for (steps = 0; pc; ++steps) {
        if (steps == MAX_STEPS)
            fail("still running at $%04X after %d steps", pc, steps);
        if (pc == PRINT_CHARACTER) {
            putchar((a & 127) == '\r' ? '\n' : a & 127);
            return_from_call();
        } else {
            step();
        }
    }
    printf("\nA=%02X X=%02X Y=%02X P=%02X after %d steps\n", a, x, y, p, steps);
}
