// Calls overlays and upsets the loader as typed lines direct: a word, and a number or a path.
// CONTROL, PINS and HANDLER bring in the calls of ovl65.h that add to the loader.

#include <ovl65.h>
#include <peekpoke.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Two and three share their place with one; `other` is in a second group.
unsigned one(void);
unsigned two(void);
unsigned three(void);
unsigned other(void);
void crash(void);

unsigned char __fastcall__ open_file(const char *path, void *buffer);
void close_every_file(void);
int __fastcall__ start_program(const char *path, const char *command_line);
unsigned __fastcall__ call_deep(unsigned char stack_pointer);
unsigned __fastcall__ call_with_bank(unsigned char card_switch);
extern unsigned ticks;

static char line[80];
static char *argument;
static unsigned number;

static unsigned char is(const char *word)
{
    return strcmp(line, word) == 0;
}

static void swap(void)
{
    unsigned wrong = 0;
    while (number--) {
        wrong += (one() != 1) + (two() != 2) + (other() != 4) + (three() != 3);
    }
    printf("wrong %u\n", wrong);
}

// With the MLI itself, as cc65 has descriptors for only five.
static void open_files(void)
{
    static char name[] = "\2F0";
    static char *buffers;
    unsigned char opened = 0;
    if (posix_memalign((void **)&buffers, 256, number * 1024) != 0) {
        return;
    }
    for (; number > 0; --number, ++name[2], buffers += 1024) {
        opened += open_file(name, buffers) == 0;
    }
    printf("opened %u\n", opened);
}

#ifdef HANDLER
static jmp_buf prompt;
static unsigned retries;

static unsigned char __fastcall__ handle(unsigned char fault)
{
    printf("fault %02x in %s\n", fault, ovl_file);
    if (retries == 99) {
        longjmp(prompt, 1);
    }
    return retries ? (--retries, 1) : 0;
}
#endif

static void obey_control(void)
{
#ifdef CONTROL
    static unsigned (*const functions[])(void) = {NULL, one, two, three, other};
    if (is("counts")) {
        printf("loads %lu disk %lu\n", ovl_loads, ovl_disk_loads);
    } else if (is("preload")) {
        ovl_preload(number ? (const void *)functions[number] : (const void *)swap);
    }
#endif
#ifdef PINS
    if (is("pin")) {
        printf("pinned %u\n",
               ovl_pin(number ? (const void *)functions[number] : (const void *)swap));
    } else if (is("unpin")) {
        ovl_unpin(functions[number]);
    }
#endif
#ifdef HANDLER
    if (is("handle")) {
        retries = number;
        ovl_on_error(handle);
    }
#endif
}

static void obey(void)
{
    if (is("one")) {
        printf("got %u\n", one());
    } else if (is("two")) {
        printf("got %u\n", two());
    } else if (is("three")) {
        printf("got %u\n", three());
    } else if (is("other")) {
        printf("got %u\n", other());
    } else if (is("swap")) {
        swap();
    } else if (is("deep")) {
        printf("got %u\n", call_deep(number));
    } else if (is("bank")) {
        printf("got %u\n", call_with_bank(number));
    } else if (is("cd")) {
        printf("cd %d\n", chdir(argument));
    } else if (is("open")) {
        open_files();
    } else if (is("closeall")) {
        close_every_file();
    } else if (is("run")) {
        start_program(argument, "first second");
    } else if (is("tick")) {
        POKE(0xC0C1, number);
        printf("ticks %u\n", ticks);
    } else if (is("crash")) {
        crash();
    } else {
        obey_control();
    }
}

int main(int argc, char **argv)
{
    if (argc > 1) {
        printf("%s %s %s\n", argv[0], argv[1], argv[2]);
    }
#ifdef HANDLER
    if (setjmp(prompt)) {
        puts("escaped");
    }
#endif
    while (fgets(line, sizeof line, stdin)) {
        strtok(line, " \n");
        argument = line + strlen(line) + 1;
        strtok(NULL, "\n");
        number = (unsigned)strtoul(argument, NULL, 0);
        if (is("quit")) {
            break;
        }
        obey();
    }
    return 0;
}
