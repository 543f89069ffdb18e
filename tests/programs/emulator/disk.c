/* Obeys keys: o(pen), r(ead 8 KB between marks), w(rite a file), q(uit). Prints ProDOS's errors. */
#include <conio.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#define MARK(value) (*(unsigned char *)0xC0C0 = (value))

static char buffer[8192];

static void save(void)
{
    int file = open("NOTE", O_WRONLY | O_CREAT | O_TRUNC);
    if (file >= 0 && write(file, "kept", 4) == 4)
        close(file);
}

int main(void)
{
    int file = -1;
    char key;
    while ((key = cgetc()) != 'q') {
        _oserror = 0;
        MARK(1);
        if (key == 'o')
            file = open("DATA", O_RDONLY);
        else if (key == 'r')
            read(file, buffer, sizeof buffer);
        else
            save();
        MARK(2);
        printf("%c:%02X\n", key, _oserror);
    }
    return 0;
}
