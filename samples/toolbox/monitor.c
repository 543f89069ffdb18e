/* poke, dump, dis: looking at the pretend memory. */
#include "machine.h"
#include "toolbox.h"

#include <ctype.h>
#include <stdio.h>

uint8_t *memory_at(unsigned address)
{
    static uint8_t memory[MEMORY_END - MEMORY_START];
    if (address < MEMORY_START || address >= MEMORY_END)
        fail("there is no memory at $%04X", address);
    return &memory[address - MEMORY_START];
}

unsigned next_address(void)
{
    return (unsigned)next_number(MEMORY_START, MEMORY_END - 1);
}

void tool_poke(void)
{
    unsigned address = next_address();
    do {
        uint8_t byte = (uint8_t)next_number(0, 255);
        *memory_at(address++) = byte;
    } while (peek());
}

void tool_dump(void)
{
    unsigned address = next_address();
    unsigned end = address + (unsigned)next_number(1, MEMORY_END - address);
    unsigned i;
    expect_end();
    for (; address < end; address += 8) {
        printf("%04X:", address);
        for (i = address; i < address + 8; ++i) {
            if (i < end)
                printf(" %02X", *memory_at(i));
            else
                fputs("   ", stdout);
        }
        putchar(' ');
        for (i = address; i < address + 8 && i < end; ++i) {
            int c = *memory_at(i) & 127;
            putchar(isprint(c) ? c : '.');
        }
        putchar('\n');
    }
}

unsigned operand_at(unsigned address, uint8_t mode)
{
    unsigned value = *memory_at(address + 1);
    if (mode == RELATIVE)
        return address + 2 + value - (value < 128 ? 0 : 256);
    return mode_size(mode) == 3 ? value + 256U * *memory_at(address + 2) : value;
}

unsigned print_instruction(unsigned address)
{
    static const char *const formats[] = {"",         " #$%02X",    " $%02X",     " $%02X,x",
                                          " $%02X,y", " ($%02X,x)", " ($%02X),y", " $%04X",
                                          " $%04X",   " $%04X,x",   " $%04X,y",   " ($%04X)"};
    char name[4];
    uint8_t mode = opcode_decode(*memory_at(address), name);
    unsigned size = mode_size(mode);
    unsigned operand = size > 1 ? operand_at(address, mode) : 0;
    unsigned i;
    printf("%04X:", address);
    for (i = 0; i < 3; ++i) {
        if (i < size)
            printf(" %02X", *memory_at(address + i));
        else
            fputs("   ", stdout);
    }
    printf("  %s", mode == NO_MODE ? "???" : name);
    if (mode != IMPLIED && mode != NO_MODE)
        printf(formats[mode], operand);
    putchar('\n');
    return address + size;
}

void tool_disassemble(void)
{
    unsigned address = next_address();
    int count = (int)next_number(1, 256);
    expect_end();
    while (count-- && address < MEMORY_END)
        address = print_instruction(address);
}
