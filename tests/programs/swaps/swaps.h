// The marks that swaps.c writes, for the host to read.
#ifndef SWAPS_H
#define SWAPS_H

#define SWAP_SIZES 3
#define SWAP_SIZE_LIST 512, 2048, 8192
#define TIMED_SWAPS 10

enum {
    SWAP_NOTHING,
    SWAP_LOADER,
    SWAP_BARE,
    SWAP_LIBRARY,
    SWAP_DRIVER
};

#define SWAP_MARK(way, size) (1 + (way)*SWAP_SIZES + (size))

#endif
