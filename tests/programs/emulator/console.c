/* Prints through stdio and conio, reads through both, and returns a status. */
#include <conio.h>
#include <stdio.h>

int main(void)
{
    char name[20];
    unsigned i;
    unsigned glances = 0;

    printf("A line in Mixed Case {|}~ that is far longer than a row of the screen, even of the "
           "wide one\n");
    printf("0123456789012345678901234567890123456789\n\n");
    for (i = 0; i < 3000; ++i)
        glances += kbhit();
    printf("%u keys seen\nName? ", glances);
    fgets(name, sizeof name, stdin);
    printf("Hello, %s", name);
    cputs("0123456789012345678901234567890123456789\r\nKEY? ");
    cursor(1);
    cprintf("GOT %d\r\n", cgetc());
    while (!kbhit()) {
    }
    cprintf("THEN %d\r\n", cgetc());
    gotoxy(3, 2);
    cputs("MOVED\r\n");
    return 7;
}
