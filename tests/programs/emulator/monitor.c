/* Calls the monitor's entry points and prints what they do. */
#include <6502.h>
#include <stdio.h>
#include <string.h>

#define BYTE(address) (*(unsigned char *)(address))
#define WORD(address) (*(unsigned *)(address))

static struct regs r;

static void call(unsigned address, unsigned char a, unsigned char x, unsigned char y)
{
    /* bit ROM, jsr, bit language card */
    static unsigned char caller[] = {0x2C, 0x82, 0xC0, 0x20, 0, 0, 0x2C, 0x80, 0xC0, 0x60};
    WORD(caller + 4) = address;
    r.a = a;
    r.x = x;
    r.y = y;
    r.pc = (unsigned)caller;
    _sys(&r);
}

static void copy(unsigned routine, unsigned first, unsigned last, unsigned target)
{
    WORD(0x3C) = first;
    WORD(0x3E) = last;
    WORD(0x42) = target;
    call(routine, 0, 0, 0);
}

static void memory(void)
{
    static const char text[] = "across a page";
    memcpy((char *)0x70FA, text, strlen(text) + 1);
    memset((char *)0x71F0, 0, 64);
    copy(0xFE2C, 0x70FA, 0x7101, 0x71FD); /* MOVE */
    puts((char *)0x71FD);
    r.flags = F6502_C;
    copy(0xC311, 0x70FA, 0x70FA + sizeof text - 1, 0x6000); /* AUXMOVE */
    r.flags = 0;
    copy(0xC311, 0x6000, 0x6000 + sizeof text - 1, 0x71FD);
    puts((char *)0x71FD);
}

static void lores(void)
{
    unsigned char row;
    call(0xFB40, 0, 0, 0); /* SETGR */
    call(0xF864, 9, 0, 0); /* SETCOL */
    BYTE(0x2C) = 30;
    call(0xF819, 37, 0, 10); /* HLINE */
    call(0xF864, 4, 0, 0);
    call(0xF800, 36, 0, 30); /* PLOT */
    for (row = 35; row < 39; ++row) {
        call(0xF871, row, 0, 30); /* SCRN */
        call(0xFDE3, r.a, 0, 0);  /* PRHEX */
    }
    call(0xFB2F, 0, 0, 0); /* INIT */
    call(0xFC58, 0, 0, 0); /* HOME */
}

int main(void)
{
    lores();
    call(0xF941, 0xBE, 0xEF, 0); /* PRNTAX */
    call(0xF948, 0, 0, 0);       /* PRBLNK */
    call(0xFDDA, 0x09, 0, 0);    /* PRBYTE */
    BYTE(0x33) = '>' | 0x80;
    call(0xFD67, 0, 0, 0); /* GETLNZ */
    printf("%u keys, then $%02X\n", r.x, BYTE(0x200 + r.x));
    call(0xFBC1, 23, 0, 0); /* BASCALC */
    r.pc = WORD(0x28);
    printf("%04X\n", r.pc);
    call(0xFC58, 0, 0, 0);
    memory();
    BYTE(0xC0C0) = 1;
    call(0xFCA8, 100, 0, 0); /* WAIT */
    BYTE(0xC0C0) = 2;
    return r.a;
}
