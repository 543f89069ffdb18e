/* Makes MLI calls, right and wrong, and prints what comes back. */
#include <stdio.h>
#include <string.h>

#define PEEK(address) (*(unsigned char *)(address))
#define WORD(offset) (*(unsigned *)(list + (offset)))
#define BUFFER(number) (0x8000 + 0x400 * (number))
#define DATA ((char *)0x7000)
#define LEVEL PEEK(0xBF94)

enum {
    ALLOC_INTERRUPT = 0x40,
    DEALLOC_INTERRUPT,
    READ_BLOCK = 0x80,
    CREATE = 0xC0,
    DESTROY,
    RENAME,
    SET_FILE_INFO,
    GET_FILE_INFO,
    ON_LINE,
    SET_PREFIX,
    GET_PREFIX,
    OPEN,
    NEWLINE,
    READ,
    WRITE,
    CLOSE,
    FLUSH,
    SET_MARK,
    GET_MARK,
    SET_EOF,
    GET_EOF,
    SET_BUF,
    GET_BUF
};

static unsigned char list[18];
static char names[2][80];
/* jsr MLI, the call and its list, ldx #0, rts */
static unsigned char caller[] = {0x20, 0x00, 0xBF, 0, 0, 0, 0xA2, 0x00, 0x60};

static void call(const char *label, unsigned char number, unsigned char count)
{
    list[0] = count;
    caller[3] = number;
    *(unsigned char **)(caller + 4) = list;
    printf("\n%s %02X", label, ((unsigned char (*)(void))caller)());
}

static unsigned name(unsigned char which, const char *text)
{
    names[which][0] = (char)strlen(text);
    memcpy(names[which] + 1, text, strlen(text));
    return (unsigned)names[which];
}

static void on_path(const char *label, unsigned char number, unsigned char count, const char *path)
{
    WORD(1) = name(0, path);
    call(label, number, count);
    printf(" %s", path);
}

static void create(const char *path, unsigned char access, unsigned char storage)
{
    memset(list, 0, sizeof list);
    list[3] = access;
    list[4] = storage == 0x0D ? 0x0F : 0x04;
    WORD(5) = 0x1234;
    list[7] = storage;
    on_path("create", CREATE, 7, path);
}

static void info(const char *path)
{
    memset(list, 0, sizeof list);
    on_path("info", GET_FILE_INFO, 10, path);
    printf(" %02X %02X %04X %X %u", list[3], list[4], WORD(5), list[7], WORD(8));
}

static void open_at(const char *path, unsigned buffer)
{
    WORD(3) = buffer;
    list[5] = 0;
    on_path("open", OPEN, 3, path);
    printf(" #%u", list[5]);
}

static void on_file(const char *label, unsigned char number, unsigned char count,
                    unsigned char file, unsigned long value)
{
    list[1] = file;
    memcpy(list + 2, &value, sizeof value);
    call(label, number, count);
    printf(" #%u %u", file, WORD(2));
}

static void transfer(unsigned char number, unsigned char file, unsigned address, unsigned count)
{
    list[1] = file;
    WORD(2) = address;
    WORD(4) = count;
    WORD(6) = 0;
    call(number == READ ? "read" : "write", number, 4);
    printf(" %u of %u", WORD(6), count);
}

static void prefix(void)
{
    WORD(1) = (unsigned)DATA;
    call("prefix", GET_PREFIX, 1);
    printf(" '%.*s'", DATA[0], DATA + 1);
}

static void rename_to(const char *from, const char *to)
{
    WORD(3) = name(1, to);
    on_path("rename", RENAME, 2, from);
}

static void paths(void)
{
    create("A", 0xC3, 1);
    create("a", 0xC3, 1);
    create("1A", 0xC3, 1);
    create("SIXTEEN.LETTERS.", 0xC3, 1);
    create("NO/A", 0xC3, 1);
    create("/NO/A", 0xC3, 1);
    create("B", 0xC3, 5);
    create("DIR", 0xC3, 0x0D);
    create("DIR/LOCKED", 0x01, 1);
    info("A");
    info("DIR/");
    info("DIR//LOCKED");
    info("/MLI/DIR/LOCKED");
    info("MISSING");
    on_path("destroy", DESTROY, 1, "DIR");
    on_path("destroy", DESTROY, 1, "DIR/LOCKED");
    rename_to("A", "DIR");
    rename_to("A", "DIR/A");
    rename_to("DIR/LOCKED", "DIR/FREE");
    on_path("set prefix", SET_PREFIX, 1, "A");
    on_path("set prefix", SET_PREFIX, 1, "dir");
    prefix();
    on_path("set prefix", SET_PREFIX, 1, "/");
    prefix();
    info("A");
    on_path("set prefix", SET_PREFIX, 1, "/MLI/");
    on_path("count", GET_FILE_INFO, 9, "A");
    call("no such call", 0xD7, 1);
}

static void contents(void)
{
    open_at("A", BUFFER(0) + 1);
    open_at("A", 0x0400);
    open_at("A", 0xBC00);
    open_at("A", BUFFER(0));
    printf(" map %02X", PEEK(0xBF58 + 16));
    open_at("A", BUFFER(1));
    open_at("DIR/LOCKED", BUFFER(0) + 0x300);
    on_path("destroy", DESTROY, 1, "A");
    rename_to("A", "B");
    memset(DATA, 'x', 1500);
    DATA[600] = (char)0x8D;
    transfer(READ, 1, (unsigned)DATA, 1);
    transfer(WRITE, 1, (unsigned)DATA, 1500);
    on_file("mark", SET_MARK, 2, 1, 1501);
    on_file("mark", SET_MARK, 2, 1, 1000);
    transfer(READ, 1, BUFFER(0) - 100, 101);
    transfer(READ, 1, 0x00F0, 1);
    transfer(READ, 1, 0xBEFF, 2);
    transfer(READ, 1, (unsigned)DATA, 0);
    transfer(READ, 1, (unsigned)DATA, 1000);
    on_file("mark", SET_MARK, 2, 1, 0);
    on_file("newline", NEWLINE, 3, 1, 0x0D7F);
    transfer(READ, 1, (unsigned)DATA, 1000);
    on_file("eof", SET_EOF, 2, 1, 300);
    on_file("get mark", GET_MARK, 2, 1, 0);
    on_file("eof", SET_EOF, 2, 1, 5000);
    on_file("get eof", GET_EOF, 2, 1, 0);
    on_file("mark", SET_MARK, 2, 1, 4000);
    transfer(READ, 1, (unsigned)DATA, 10);
    printf(" hole %u", DATA[5]);
    on_file("buffer", SET_BUF, 2, 1, BUFFER(1));
    on_file("get buffer", GET_BUF, 2, 1, 0);
    on_file("flush", FLUSH, 1, 1, 0);
    on_file("close", CLOSE, 1, 1, 0);
    printf(" map %02X", PEEK(0xBF58 + 16));
    on_file("close", CLOSE, 1, 1, 0);
    on_file("close", CLOSE, 1, 9, 0);
    open_at("DIR", BUFFER(0));
    transfer(READ, 1, (unsigned)DATA, 600);
    printf(" %.3s", DATA + 5);
    transfer(WRITE, 1, (unsigned)DATA, 1);
    on_file("close", CLOSE, 1, 1, 0);
}

static void levels(void)
{
    unsigned char i;
    for (i = 0; i < 9; ++i) {
        LEVEL = i;
        open_at("DIR/LOCKED", BUFFER(i));
    }
    transfer(WRITE, 1, (unsigned)DATA, 1);
    LEVEL = 3;
    on_file("close", CLOSE, 1, 0, 0);
    on_file("get eof", GET_EOF, 2, 3, 0);
    on_file("get eof", GET_EOF, 2, 4, 0);
    LEVEL = 0;
    on_file("close", CLOSE, 1, 0, 0);
}

static void devices(void)
{
    unsigned char i;
    on_file("on line", ON_LINE, 2, PEEK(0xBF30), (unsigned)DATA);
    printf(" %02X %.3s", DATA[0], DATA + 1);
    on_file("on line", ON_LINE, 2, 0x10, (unsigned)DATA);
    PEEK(0x3A) = 0;
    on_file("block", READ_BLOCK, 3, 0x70, 0x20000UL + (unsigned)DATA);
    printf(" %.3s, scratch %s", DATA + 5, PEEK(0x3A) ? "spoilt" : "kept");
    for (i = 0; i < 5; ++i) {
        WORD(2) = 0x0300;
        call("handler", ALLOC_INTERRUPT, 2);
    }
    for (i = 0; i < 6; ++i)
        on_file("no handler", DEALLOC_INTERRUPT, 1, i, 0);
}

int main(void)
{
    printf("%.*s, machine %02X, map %02X %02X", PEEK(0x280), (char *)0x281, PEEK(0xBF98),
           PEEK(0xBF58), PEEK(0xBF6F));
    prefix();
    paths();
    contents();
    levels();
    devices();
    printf("\n");
    return 0;
}
