// Times virtual arrays. The key typed chooses what: hits, misses or sums.
#include "timing.h"

#include <ovl65_data.h>

#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define MARK(what) (*(volatile unsigned char *)0xC0C0 = (what))
#define PAGE 512

#define MLI_OPEN 0xC8
#define MLI_READ 0xCA
#define MLI_WRITE 0xCB
#define MLI_CLOSE 0xCC
#define MLI_SET_MARK 0xCE

typedef void *__fastcall__ Reference(ovl_array *a, unsigned long index, unsigned char mode);
void *__fastcall__ bare_call(ovl_array *a, unsigned long index, unsigned char mode);
unsigned char __fastcall__ bare_mli(unsigned char call, void *parameters);

static unsigned plain[TIMED_ELEMENTS];

static void check(int condition)
{
    if (!condition) {
        puts(ovl_data_message());
        exit(1);
    }
}

static ovl_array *open_array(const char *path, unsigned size, unsigned long count)
{
    ovl_array *array = ovl_array_open(path, size, count);
    check(array != NULL);
    return array;
}

static void *time_call(unsigned char what, Reference *reference, ovl_array *array,
                       unsigned long index, unsigned char mode)
{
    static void *result;
    MARK(what);
    result = reference(array, index, mode);
    MARK(TIME_NOTHING);
    return result;
}

static void time_hit(unsigned char what, ovl_array *array, unsigned long index, unsigned char mode)
{
    time_call(TIME_BARE_CALL, bare_call, array, index, mode);
    check(time_call(what, ovl_array_ref, array, index, mode) != NULL);
}

static void hits_of_size(unsigned size, unsigned char mode)
{
    unsigned long count = 1000000 / size;
    unsigned long last = (count - 1) * size / PAGE * PAGE / size; // may straddle into the last page
    ovl_array *array = open_array("BIG", size, count), *other = open_array("SMALL", 1, 1);
    check(ovl_array_ref(other, 0, OVL_READ) && ovl_array_ref(array, last - 1, OVL_READ) &&
          ovl_array_ref(array, last, OVL_READ) && ovl_array_ref(array, 0, OVL_READ));
    if ((size & (size - 1)) == 0) {
        time_hit(TIME_SAME_PAGE, array, PAGE / size - 1, mode);
        time_hit(TIME_OTHER_PAGE, array, last, mode);
        ovl_array_ref(other, 0, OVL_READ);
        time_hit(TIME_OTHER_ARRAY, array, 0, mode);
    } else {
        time_hit(TIME_OTHER_SIZE, array, last - 1, mode);
        time_hit(TIME_OTHER_SIZE, array, 0, mode);
        if (size == STRADDLING_SIZE) {
            check(ovl_array_ref(array, PAGE / size + 1, OVL_READ) != NULL);
            time_hit(TIME_STRADDLE, array, PAGE / size, mode);
        }
    }
    check(ovl_array_close(array) == 0 && ovl_array_close(other) == 0);
}

static void hits(void)
{
    static const unsigned sizes[] = {1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 3, 5, 12, 100};
    size_t i;
    for (i = 0; i < sizeof sizes / sizeof *sizes; ++i) {
        hits_of_size(sizes[i], OVL_READ);
        hits_of_size(sizes[i], OVL_WRITE);
    }
}

// Each page once, out of order.
static unsigned char scattered(unsigned char step)
{
    return step * 23 % TIMED_MISSES;
}

static void scan(unsigned char what, ovl_array *array, unsigned char mode)
{
    unsigned char step;
    for (step = 0; step < TIMED_MISSES; ++step)
        check(time_call(what, ovl_array_ref, array, scattered(step), mode) != NULL);
}

static struct {
    unsigned char count;
    const char *path;
    void *buffer;
    unsigned char reference;
} opening = {3, "\6MISSES"};

static void bare_transfer(unsigned char what, unsigned char call, unsigned char page)
{
    static struct {
        unsigned char count, reference;
        unsigned long position;
    } seeking = {2};
    static struct {
        unsigned char count, reference;
        void *address;
        unsigned requested, transferred;
    } moving = {4, 0, plain, PAGE};
    static unsigned char error;
    seeking.reference = moving.reference = opening.reference;
    seeking.position = (unsigned long)page * PAGE;
    MARK(what);
    error = bare_mli(MLI_SET_MARK, &seeking);
    error |= bare_mli(call, &moving);
    MARK(TIME_NOTHING);
    check(error == 0);
}

// The same transfers as the cache makes with two pages, where each miss replaces the older.
static void bare_misses(void)
{
    unsigned char step;
    opening.buffer = (void *)((uintptr_t)(plain + PAGE) & 0xFF00);
    check(bare_mli(MLI_OPEN, &opening) == 0);
    bare_transfer(TIME_NOTHING, MLI_READ, scattered(TIMED_MISSES - 1));
    for (step = 0; step < TIMED_MISSES; ++step)
        bare_transfer(TIME_BARE_MISS, MLI_READ, scattered(step));
    for (step = 0; step < TIMED_MISSES; ++step) {
        bare_transfer(TIME_BARE_DIRTY_MISS, MLI_WRITE, scattered(step + TIMED_MISSES - 2));
        bare_transfer(TIME_BARE_DIRTY_MISS, MLI_READ, scattered(step));
    }
    opening.count = 1;
    *(unsigned char *)&opening.path = opening.reference;
    check(bare_mli(MLI_CLOSE, &opening) == 0);
}

// With the pool full of two pages that no scan uses, and none in auxiliary memory.
static ovl_array *open_warm(unsigned char mode)
{
    ovl_array *array = open_array("MISSES", PAGE, TIMED_MISSES + 2);
    check(ovl_array_ref(array, TIMED_MISSES, mode) && ovl_array_ref(array, TIMED_MISSES + 1, mode));
    return array;
}

static void misses(void)
{
    ovl_array *array;
    check(ovl_data_pool(2, 1) == 0);
    MARK(TIME_CREATE);
    array = open_array("BIG", 4, 0x40000);
    check(ovl_array_close(array) == 0);
    MARK(TIME_NOTHING);

    array = open_warm(OVL_WRITE);
    scan(TIME_DIRTY_MISS, array, OVL_WRITE);
    check(ovl_array_close(array) == 0);
    array = open_warm(OVL_READ);
    scan(TIME_MISS, array, OVL_READ);
    scan(TIME_SECOND_SCAN, array, OVL_READ);
    scan(TIME_THIRD_SCAN, array, OVL_READ);
    check(ovl_array_close(array) == 0);
    bare_misses();
}

static unsigned sum_paged(void)
{
    static unsigned i, sum;
    ovl_array *array = open_array("NUMBERS", sizeof *plain, TIMED_ELEMENTS);
    MARK(TIME_PAGED_SUM);
    for (sum = i = 0; i < TIMED_ELEMENTS; ++i)
        sum += *(unsigned *)ovl_array_ref(array, i, OVL_READ);
    MARK(TIME_NOTHING);
    check(ovl_array_close(array) == 0);
    return sum;
}

static unsigned sum_plain(unsigned count)
{
    static unsigned i, sum;
    for (sum = i = 0; i < count; ++i)
        sum += plain[i];
    return sum;
}

static unsigned sum_runs(void)
{
    unsigned first, sum = 0;
    ovl_array *array = open_array("NUMBERS", sizeof *plain, TIMED_ELEMENTS);
    MARK(TIME_RUN_SUM);
    for (first = 0; first < TIMED_ELEMENTS; first += 256) {
        check(ovl_array_read(array, first, 256, plain) == 0);
        sum += sum_plain(256);
    }
    MARK(TIME_NOTHING);
    check(ovl_array_close(array) == 0);
    return sum;
}

static void sums(void)
{
    static unsigned i, sum, element;
    int file = open("NUMBERS", O_RDONLY);
    MARK(TIME_LSEEK_SUM);
    for (i = 0; i < TIMED_ELEMENTS; ++i) {
        lseek(file, i * sizeof element, SEEK_SET);
        read(file, &element, sizeof element);
        sum += element;
    }
    MARK(TIME_NOTHING);
    lseek(file, 0, SEEK_SET);
    check(read(file, plain, sizeof plain) == sizeof plain && close(file) == 0);
    MARK(TIME_PLAIN_SUM);
    element = sum_plain(TIMED_ELEMENTS);
    MARK(TIME_NOTHING);
    check(element == sum && sum_paged() == sum && sum_runs() == sum);
    printf("sum %u\n", sum);
}

int main(void)
{
    switch (getchar()) {
    case 'H':
        hits();
        break;
    case 'M':
        misses();
        break;
    case 'S':
        sums();
        break;
    }
    return 0;
}
