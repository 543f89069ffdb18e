// The marks that timing.c writes to $C0C0 before each thing that it times.
#ifndef TIMING_H
#define TIMING_H

enum {
    TIME_NOTHING,
    TIME_BARE_CALL, // precedes each hit: the same call, of a routine that only pops its arguments
    TIME_SAME_PAGE,
    TIME_OTHER_PAGE,
    TIME_OTHER_ARRAY,
    TIME_OTHER_SIZE,
    TIME_STRADDLE,
    TIME_CREATE,
    TIME_MISS,
    TIME_BARE_MISS,
    TIME_DIRTY_MISS,
    TIME_BARE_DIRTY_MISS,
    TIME_SECOND_SCAN,
    TIME_THIRD_SCAN,
    TIME_PLAIN_SUM,
    TIME_PAGED_SUM,
    TIME_RUN_SUM,
    TIME_LSEEK_SUM
};

#define TIMED_MISSES 64
#define TIMED_ELEMENTS 4096
#define STRADDLING_SIZE 12

#endif
