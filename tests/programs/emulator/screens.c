/* Draws the screen that its first key names: t(ext), w(ide), l(o-res) or h(i-res). */
#include <conio.h>
#include <stdio.h>

#define POKE(address, value) (*(unsigned char *)(address) = (value))

static void text(void)
{
    unsigned char i;
    for (i = 0; i < 30; ++i)
        printf("line %u\n", i);
    for (i = ' '; i < 0x7F; ++i)
        putchar(i);
    revers(1);
    cputs("\r\nINVERSE");
    revers(0);
}

static void lores(void)
{
    static const unsigned char bar[] = {0x2C, 0x82, 0xC0,       /* bit ROM */
                                        0x48, 0x20, 0x64, 0xF8, /* pha, jsr SETCOL */
                                        0x68, 0x0A, 0xA8, 0x4A,
                                        0x20, 0x28, 0xF8, /* column 2 A from row A: jsr VLINE */
                                        0x2C, 0x80, 0xC0, 0x60};
    static const unsigned char start[] = {0x2C, 0x82, 0xC0, 0x20, 0x40, 0xFB, /* jsr SETGR */
                                          0x2C, 0x80, 0xC0, 0x60};
    unsigned char colour;
    ((void (*)(void))start)();
    POKE(0x2D, 39);
    for (colour = 0; colour < 16; ++colour)
        ((void (*)(unsigned char))bar)(colour);
    cputsxy(0, 1, "SIXTEEN BARS");
}

/* Page 2, in bands of violet, green, white, blue and orange. */
static void hires(void)
{
    static const unsigned char bands[][2] = {
        {0x55, 0x2A}, {0x2A, 0x55}, {0x7F, 0x7F}, {0xD5, 0xAA}, {0xAA, 0xD5}};
    unsigned offset;
    for (offset = 0; offset < 0x2000; ++offset)
        POKE(0x4000 + offset, bands[(offset & 0x7F) % 40 / 8][offset & 1]);
    POKE(0xC057, 0);
    POKE(0xC055, 0);
    POKE(0xC052, 0);
    POKE(0xC050, 0);
}

int main(void)
{
    char mode = cgetc();
    clrscr();
#ifdef __APPLE2ENH__
    if (mode == 'w')
        videomode(VIDEOMODE_80COL);
#endif
    if (mode == 'l')
        lores();
    else if (mode == 'h')
        hires();
    else
        text();
    return cgetc() != 'q';
}
