// Works the auxiliary store as typed lines direct: a word and up to three numbers.

#include <fcntl.h>
#include <peekpoke.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define LONGEST 4200
#define KEYS 256
#define GUARD 0xA5

extern struct {
    unsigned char *address;
    unsigned length, key;
    unsigned char owner;
} request;
extern unsigned ticks;
extern unsigned char upsets;

unsigned char __fastcall__ claim(void *buffer);
unsigned char get(void);
unsigned char put(void);
void forget(void);
void release(void);
void restart(void);

static unsigned char noise[LONGEST + 256], space[LONGEST + 258];
// A key's bytes are the noise from this offset, less one; 0 if it must not be found.
static unsigned char version[KEYS];

static void fail(const char *what)
{
    printf("failed: %s\n", what);
    exit(1);
}

// Keys differ in each of their three bytes alone.
static void name_key(unsigned char key, unsigned length, unsigned char alignment)
{
    request.owner = key >> 7;
    request.key = (key & 63) | (key & 64) << 2;
    request.length = length;
    request.address = space + 1 + alignment;
}

static unsigned char offer(unsigned char key)
{
    version[key] = 1 + rand() % 255;
    memcpy(request.address, noise + version[key], request.length);
    return put();
}

static unsigned char fetch(unsigned char key)
{
    memset(request.address - 1, GUARD, request.length + 2);
    if (!get()) {
        return 0;
    }
    if (!version[key] || memcmp(request.address, noise + version[key], request.length) != 0) {
        fail("wrong bytes");
    }
    if (request.address[-1] != GUARD || request.address[request.length] != GUARD) {
        fail("wrote outside");
    }
    return 1;
}

static void churn(unsigned seed, unsigned steps, unsigned longest)
{
    static const unsigned char some_keys[] = {0xC3, 0xCF, 0xFF};
    unsigned hits = 0;
    srand(seed);
    while (steps--) {
        unsigned char key = rand() & some_keys[steps % 3];
        name_key(key, 1 + (key * 1237U + seed) % longest, rand());
        if (rand() % 128 == 0) {
            forget();
            memset(version + (key & 128), 0, 128);
        } else if (rand() % 8 && fetch(key)) {
            ++hits;
        } else if (offer(key) && rand() % 4 == 0 && !fetch(key)) {
            fail("lost at once");
        }
    }
    printf("hits %u\n", hits);
}

// Goes round some keys as a loader would, and tells of the last round.
static void cycle(unsigned first, unsigned count, unsigned rounds)
{
    unsigned key, hits = 0;
    while (rounds--) {
        hits = 0;
        for (key = first; key < first + count; ++key) {
            name_key(key, 1024, 0);
            if (fetch(key)) {
                ++hits;
            } else {
                offer(key);
            }
        }
    }
    printf("hits %u\n", hits);
}

static void each_length(unsigned length, unsigned last, unsigned step)
{
    for (; length <= last; length += step) {
        name_key(0, length, length * 7);
        forget();
        if (!offer(0) || !fetch(0)) {
            fail("not kept");
        }
    }
}

// Stops at `blocks`, or when /RAM is full.
static void save(const char *path, unsigned blocks)
{
    unsigned done = 0;
    int file = open(path, O_WRONLY | O_CREAT);
    while (done < blocks && write(file, noise + done, 512) == 512) {
        ++done;
    }
    close(file);
    printf("saved %u\n", done);
}

static void verify(const char *path)
{
    unsigned done = 0;
    int file = open(path, O_RDONLY);
    while (read(file, space, 512) == 512) {
        if (memcmp(space, noise + done++, 512) != 0) {
            fail("file damaged");
        }
    }
    close(file);
    printf("verified %u\n", done);
}

static void obey(const char *word, const char *text, unsigned a, unsigned b, unsigned c)
{
    if (!strcmp(word, "claim")) {
        printf("claimed %u\n", claim(space));
    } else if (!strcmp(word, "release")) {
        release();
    } else if (!strcmp(word, "churn")) {
        churn(a, b, c);
    } else if (!strcmp(word, "cycle")) {
        cycle(a, b, c);
    } else if (!strcmp(word, "lengths")) {
        each_length(a, b, c);
    } else if (!strcmp(word, "save")) {
        save(strchr(text, '/'), a);
    } else if (!strcmp(word, "verify")) {
        verify(text);
    } else if (!strcmp(word, "remove")) {
        printf("removed %d\n", remove(text) == 0);
    } else if (!strcmp(word, "rename")) {
        printf("renamed %d\n", rename("/RAM", text) == 0);
    } else if (!strcmp(word, "poke")) {
        POKE(a, b);
    } else if (!strcmp(word, "copy")) {
        memcpy((void *)(size_t)a, (void *)(size_t)b, c);
    } else if (!strcmp(word, "switch")) {
        printf("switch %x %s\n", a, PEEK(a) & 0x80 ? "on" : "off");
    } else if (!strcmp(word, "ticks")) {
        printf("ticks %u upsets %u\n", ticks, upsets);
    } else if (!strcmp(word, "restart")) {
        restart();
    } else {
        fail(word);
    }
}

int main(void)
{
    static char line[64];
    unsigned i;
    for (i = 0; i < sizeof noise; ++i) {
        noise[i] = rand();
    }
    while (fgets(line, sizeof line, stdin)) {
        char *word = strtok(line, " \n"), *text = strtok(NULL, "\n"), *rest = "";
        unsigned a = text ? strtoul(text, &rest, 0) : 0;
        unsigned b = strtoul(rest, &rest, 0);
        obey(word, text, a, b, strtoul(rest, &rest, 0));
    }
    return 0;
}
