#include "emulator/probe.h"

#include <string.h>

uint8_t probe_byte(const Probe *probe, unsigned address)
{
    uint8_t page = (uint8_t)(address >> 8);
    return page >> 4 == 0xC ? 0 : probe->page(probe->context, page)[address & 0xFF];
}

uint16_t probe_word(const Probe *probe, unsigned address)
{
    return (uint16_t)(probe_byte(probe, address) | probe_byte(probe, address + 1) << 8);
}

void probe_read(const Probe *probe, unsigned address, unsigned size, uint8_t *bytes)
{
    for (unsigned done = 0, run = 0; done < size; done += run) {
        uint16_t at = (uint16_t)(address + done);
        run = PAGE_BYTES - at % PAGE_BYTES;
        run = run < size - done ? run : size - done;
        if (at >> 12 == 0xC)
            memset(bytes + done, 0, run);
        else
            memcpy(bytes + done, probe->page(probe->context, (uint8_t)(at >> 8)) + at % PAGE_BYTES,
                   run);
    }
}

uint16_t probe_stack_word(const Probe *probe, unsigned depth)
{
    unsigned top = probe->registers->s + 1u + depth;
    return (uint16_t)(probe_byte(probe, STACK_PAGE | (top & 0xFF)) |
                      probe_byte(probe, STACK_PAGE | ((top + 1) & 0xFF)) << 8);
}

bool probe_matches(const Probe *probe, unsigned address, const int *pattern, size_t length)
{
    for (unsigned i = 0; i < length; i++)
        if (pattern[i] != ANY_BYTE && pattern[i] != probe_byte(probe, address + i))
            return false;
    return true;
}

// Its global page starts with four jumps.
bool probe_has_basic_system(const Probe *probe)
{
    return PROBE_MATCHES(probe, 0xBE00, 0x4C, ANY_BYTE, ANY_BYTE, 0x4C, ANY_BYTE, ANY_BYTE, 0x4C,
                         ANY_BYTE, ANY_BYTE, 0x4C);
}
