/* Most opcodes are three bits of operation, three of mode and two of family. */
#include "machine.h"

#include <string.h>

static const char column_0[] = "brkbpljsrbmirtibvcrtsbvs---bcc---bcs---bne---beq";
static const char column_8[] = "phpclcplpsecphacliplaseideytyatayclvinycldinxsed";
static const char column_a[] = "asl---rol---lsr---ror---txatxstaxtsxdex---nop---";

static const char *const operations[] = {"---bitjmpjmpstyldycpycpx", "oraandeoradcstaldacmpsbc",
                                         "aslrollsrrorstxldxdecinc"};

/* For each family and operation, a bit for each mode that exists. */
static const uint8_t legal_modes[3][8] = {{0x00, 0x0A, 0x08, 0x08, 0x2A, 0xAB, 0x0B, 0x0B},
                                          {0xFF, 0xFF, 0xFF, 0xFF, 0xFB, 0xFF, 0xFF, 0xFF},
                                          {0xAA, 0xAA, 0xAA, 0xAA, 0x2A, 0xAB, 0xAA, 0xAA}};

static uint8_t decode_regular(uint8_t opcode, char *name)
{
    static const uint8_t modes[] = {INDIRECT_X, ZERO_PAGE,   IMMEDIATE,  ABSOLUTE,
                                    INDIRECT_Y, ZERO_PAGE_X, ABSOLUTE_Y, ABSOLUTE_X};
    uint8_t family = opcode & 3;
    uint8_t operation = opcode >> 5;
    uint8_t place = opcode >> 2 & 7;
    uint8_t mode = modes[place];
    if (family == 3 || !(legal_modes[family][operation] >> place & 1))
        return NO_MODE;
    memcpy(name, operations[family] + 3 * operation, 3);
    if (opcode == 0x6C)
        return INDIRECT;
    if (family != 1 && mode == INDIRECT_X)
        return IMMEDIATE;
    /* What moves X is indexed by Y. */
    if (family == 2 && name[2] == 'x' && (mode == ZERO_PAGE_X || mode == ABSOLUTE_X))
        return mode + 1;
    return mode;
}

uint8_t opcode_decode(uint8_t opcode, char *name)
{
    uint8_t column = opcode & 15;
    const char *names = column == 0 ? column_0 : column == 8 ? column_8 : column_a;
    names += 3 * (opcode >> 4);
    name[3] = '\0';
    if ((column != 0 && column != 8 && column != 10) || *names == '-')
        return decode_regular(opcode, name);
    memcpy(name, names, 3);
    if (opcode == 0x20)
        return ABSOLUTE;
    return (opcode & 0x1F) == 0x10 ? RELATIVE : IMPLIED;
}

uint8_t mode_size(uint8_t mode)
{
    if (mode == IMPLIED || mode == NO_MODE)
        return 1;
    return mode < ABSOLUTE ? 2 : 3;
}
