// Times swaps of two overlays that share their place, at three sizes, in each way that there is.
// With DRIVER it uses cc65's auxiliary-memory driver instead, which the loader stays away from.

#include "swaps.h"

#include <em.h>
#include <fcntl.h>
#include <peekpoke.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define MARK(value) POKE(0xC0C0, value)

extern void (*const overlays[SWAP_SIZES][2])(void);
unsigned char __fastcall__ bare_open(const char *path);
void __fastcall__ bare_read(void *to, unsigned size, unsigned mark);
void bare_close(void);

static const unsigned sizes[SWAP_SIZES] = {SWAP_SIZE_LIST};
static char area[8192 + 1]; // cc65's driver copies one byte too many
static unsigned char size;

static void check(unsigned char ok)
{
    if (!ok) {
        puts("failed");
        exit(1);
    }
}

// The first two swaps start the motor and fill any cache.
static void time_swaps(unsigned char way, void (*swap)(unsigned char which))
{
    unsigned char i;
    for (i = 0; i < 2 + TIMED_SWAPS; ++i) {
        MARK(i < 2 ? 0 : SWAP_MARK(way, size));
        swap(i & 1);
        MARK(0);
    }
}

static void nothing(unsigned char which)
{
    (void)which;
}

#ifdef DRIVER

extern char a2_auxmem_emd[];

static struct em_copy copy;

static void by_driver(unsigned char which)
{
    copy.page = which << 5;
    em_copyfrom(&copy);
}

static void time_size(void)
{
    copy.buf = area;
    copy.count = sizes[size];
    check(size > 0 || em_install(a2_auxmem_emd) == EM_ERR_OK);
    time_swaps(SWAP_DRIVER, by_driver);
}

#else

static void by_loader(unsigned char which)
{
    overlays[size][which]();
}

static void by_mli(unsigned char which)
{
    bare_read(area, sizes[size], which ? sizes[size] : 0);
}

// As cc65's overlay sample does it.
static void by_library(unsigned char which)
{
    int file = open(which ? "SWAPS.OV2" : "SWAPS.OV1", O_RDONLY);
    check(file != -1 && read(file, area, sizes[size]) == sizes[size]);
    close(file);
}

static void time_size(void)
{
    static char group_file[] = "\011SWAPS.000";
    group_file[9] = '0' + size;
    time_swaps(SWAP_LIBRARY, by_library);
    check(bare_open(group_file) == 0);
    time_swaps(SWAP_BARE, by_mli);
    bare_close();
    time_swaps(SWAP_LOADER, by_loader);
}

#endif

int main(void)
{
    for (size = 0; size < SWAP_SIZES; ++size) {
        time_swaps(SWAP_NOTHING, nothing);
        time_size();
    }
    puts("done");
    return 0;
}
