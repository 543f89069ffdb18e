/* asm: assembles lines such as "loop: lda table,x" into the pretend memory, up to a lone ".". */
#include "machine.h"
#include "toolbox.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#define MAX_LABELS 12
#define MAX_USES 16
#define LABEL_SIZE 12

typedef struct {
    char name[LABEL_SIZE];
    unsigned address; /* 0 until it is defined */
} Label;

/* An instruction whose operand is filled in at the end. */
typedef struct {
    Label *label;
    unsigned address;
    uint8_t mode;
} Use;

static Label labels[MAX_LABELS];
static Use uses[MAX_USES];
static int label_count, use_count;

static Label *operand_label;
static unsigned operand_value;

static Label *find_label(const char *name)
{
    Label *label = labels;
    for (; label < labels + label_count; ++label)
        if (strcmp(label->name, name) == 0)
            return label;
    if (label_count == MAX_LABELS)
        fail("more than %d labels", MAX_LABELS);
    ++label_count;
    snprintf(label->name, sizeof label->name, "%s", name);
    label->address = 0;
    return label;
}

static void read_value(void)
{
    if (isalpha(peek())) {
        operand_label = find_label(next_word());
        operand_value = MEMORY_START;
    } else {
        operand_value = (unsigned)next_number(0, 0xFFFFL);
    }
}

static uint8_t read_indirect(void)
{
    read_value();
    if (accept(',')) {
        expect('x');
        expect(')');
        return INDIRECT_X;
    }
    expect(')');
    if (!accept(','))
        return INDIRECT;
    expect('y');
    return INDIRECT_Y;
}

/* Returns the widest mode that is written this way. */
static uint8_t read_operand(void)
{
    operand_label = NULL;
    operand_value = 0;
    if (!peek() || (!isalpha(cursor[1]) && accept('a')))
        return IMPLIED;
    if (accept('#')) {
        read_value();
        return IMMEDIATE;
    }
    if (accept('('))
        return read_indirect();
    read_value();
    if (!accept(','))
        return ABSOLUTE;
    if (accept('x'))
        return ABSOLUTE_X;
    expect('y');
    return ABSOLUTE_Y;
}

static uint8_t choose_opcode(const char *name, uint8_t written, uint8_t *mode)
{
    int has_short_form = written >= ABSOLUTE && written <= ABSOLUTE_Y && operand_value < 256;
    int opcode, best = -1;
    char candidate[4];
    for (opcode = 0; opcode < 256; ++opcode) {
        uint8_t found = opcode_decode((uint8_t)opcode, candidate);
        if (found == NO_MODE || strcmp(candidate, name) != 0)
            continue;
        if ((has_short_form && found == written - ABSOLUTE + ZERO_PAGE) ||
            (best < 0 && (found == written || (found == RELATIVE && written == ABSOLUTE)))) {
            best = opcode;
            *mode = found;
        }
    }
    if (best < 0)
        fail("the 6502 has no such instruction");
    return (uint8_t)best;
}

static void store_operand(unsigned address, uint8_t mode, unsigned value)
{
    if (mode == RELATIVE) {
        int32_t distance = (int32_t)value - (int32_t)address - 2;
        if (distance < -128 || distance > 127)
            fail("the branch at $%04X is too long", address);
        value = (uint8_t)distance;
    }
    if (mode_size(mode) == 3)
        *memory_at(address + 2) = (uint8_t)(value >> 8);
    else if (value > 255)
        fail("the operand at $%04X is more than a byte", address);
    *memory_at(address + 1) = (uint8_t)value;
}

static unsigned assemble_line(unsigned address)
{
    char name[LABEL_SIZE];
    uint8_t opcode, mode = NO_MODE;
    snprintf(name, sizeof name, "%s", next_word());
    if (accept(':')) {
        Label *label = find_label(name);
        if (label->address)
            fail("%s is defined twice", name);
        label->address = address;
        if (!peek())
            return address;
        snprintf(name, sizeof name, "%s", next_word());
    }
    opcode = choose_opcode(name, read_operand(), &mode);
    expect_end();
    *memory_at(address) = opcode;
    if (operand_label) {
        if (use_count == MAX_USES)
            fail("labels are used more than %d times", MAX_USES);
        uses[use_count].label = operand_label;
        uses[use_count].address = address;
        uses[use_count].mode = mode;
        ++use_count;
    } else if (mode != IMPLIED) {
        store_operand(address, mode, operand_value);
    }
    return address + mode_size(mode);
}

void tool_assemble(void)
{
    static char line[LINE_SIZE];
    unsigned start = next_address();
    unsigned end = start;
    const Use *use;
    expect_end();
    label_count = use_count = 0;
    while (read_line("! ", line) && peek() != '.') {
        line[strcspn(line, ";")] = '\0';
        if (peek())
            end = assemble_line(end);
    }
    for (use = uses; use < uses + use_count; ++use) {
        if (!use->label->address)
            fail("%s is not defined", use->label->name);
        store_operand(use->address, use->mode, use->label->address);
    }
    while (start < end)
        start = print_instruction(start);
}
