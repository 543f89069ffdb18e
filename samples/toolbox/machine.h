/* The 6502's instructions, and a page of pretend memory at $0300 to keep some in. */
#ifndef MACHINE_H
#define MACHINE_H

#include <stdint.h>

#define MEMORY_START 0x300
#define MEMORY_END 0x400

enum Mode {
    IMPLIED,
    IMMEDIATE,
    ZERO_PAGE,
    ZERO_PAGE_X,
    ZERO_PAGE_Y,
    INDIRECT_X,
    INDIRECT_Y,
    RELATIVE,
    ABSOLUTE,
    ABSOLUTE_X,
    ABSOLUTE_Y,
    INDIRECT,
    NO_MODE
};

/* Gives the three letters of an opcode's name, and returns its mode or NO_MODE. */
uint8_t opcode_decode(uint8_t opcode, char *name);
uint8_t mode_size(uint8_t mode);

uint8_t *memory_at(unsigned address);
unsigned next_address(void);
unsigned operand_at(unsigned address, uint8_t mode); /* for a branch, its target */
/* Returns the address of the next instruction. */
unsigned print_instruction(unsigned address);

#endif
