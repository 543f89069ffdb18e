// Makes one call of ovl65_data.h for each line typed, and answers with one line: "ok", a checksum
// of the bytes read, or the error. tests/generators/page_script.c works out the same answers.
#include <ovl65_data.h>

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define SLOTS 32
#define RUN_LIMIT 2048
#define FAILED (-1L)
#define DONE (-2L)

static char line[120];
static const char *path; // the word after the numbers
static unsigned long n[5];
static unsigned char slot; // the first number

static ovl_array *arrays[SLOTS];
static unsigned element_sizes[SLOTS];
static ovl_record records[SLOTS];
static unsigned record_sizes[SLOTS];
static unsigned char *locks[SLOTS];
static unsigned lock_sizes[SLOTS];
static ovl_mark marks[SLOTS];
static unsigned char run[RUN_LIMIT];
static unsigned char retrying;

static long status(int result)
{
    return result == 0 ? DONE : FAILED;
}

static long checksum(register const unsigned char *bytes, unsigned size)
{
    static unsigned char low, high;
    register const unsigned char *end = bytes + size;
    if (!bytes)
        return FAILED;
    for (low = high = 0; bytes != end; ++bytes)
        high += low += *bytes;
    return (unsigned)high << 8 | low;
}

// Adds to what is there, so a write that is lost shows in every later checksum.
static long change(register unsigned char *bytes, unsigned size, unsigned char seed)
{
    register unsigned char *end = bytes + size;
    if (!bytes)
        return FAILED;
    for (; bytes != end; ++bytes)
        *bytes += seed += 7;
    return DONE;
}

static void *pattern(unsigned size, unsigned char seed)
{
    change(memset(run, 0, size), size, seed);
    return run;
}

static long pool(void)
{
    return status(ovl_data_pool(slot, n[1]));
}

static long open_array(void)
{
    element_sizes[slot] = n[1];
    arrays[slot] = ovl_array_open(path, n[1], n[2]);
    return status(arrays[slot] == NULL);
}

static long get(void)
{
    return checksum(ovl_array_ref(arrays[slot], n[1], OVL_READ), element_sizes[slot]);
}

static long put(void)
{
    return change(ovl_array_ref(arrays[slot], n[1], OVL_WRITE), element_sizes[slot], n[2]);
}

static long read_run(void)
{
    if (ovl_array_read(arrays[slot], n[1], n[2], run))
        return FAILED;
    return checksum(run, n[2] * element_sizes[slot]);
}

static long write_run(void)
{
    void *from = pattern(n[2] * element_sizes[slot], n[3]);
    return status(ovl_array_write(arrays[slot], n[1], n[2], from));
}

static long fill(void)
{
    return status(ovl_array_fill(arrays[slot], n[1], n[2], pattern(element_sizes[slot], n[3])));
}

static long copy(void)
{
    return status(ovl_array_copy(arrays[slot], n[1], arrays[n[2]], n[3], n[4]));
}

static long flush(void)
{
    return status(ovl_array_flush(arrays[slot]));
}

static long flush_all(void)
{
    return status(ovl_data_flush());
}

static long close_array(void)
{
    return status(ovl_array_close(arrays[slot]));
}

static long abandon(void)
{
    ovl_array_abandon(arrays[slot]);
    return DONE;
}

static long lock(void)
{
    lock_sizes[slot] = element_sizes[n[1]];
    locks[slot] = ovl_array_lock(arrays[n[1]], n[2], n[3] ? OVL_WRITE : OVL_READ);
    return checksum(locks[slot], lock_sizes[slot]);
}

static long peek(void)
{
    return checksum(locks[slot], lock_sizes[slot]);
}

static long poke(void)
{
    return change(locks[slot], lock_sizes[slot], n[1]);
}

static long unlock(void)
{
    return status(ovl_unlock(locks[slot]));
}

static long swap(void)
{
    return status(ovl_record_file(path));
}

static long new_record(void)
{
    record_sizes[slot] = n[1];
    records[slot] = ovl_record_new(n[1]);
    return status(records[slot] == OVL_NIL);
}

// Answers with the number of records made before a failure.
static long many_records(void)
{
    unsigned long made = 0;
    while (made < n[1] && ovl_record_new(n[0]) != OVL_NIL)
        ++made;
    return (long)made;
}

static long handle(void)
{
    return records[slot];
}

static long fetch(void)
{
    return checksum(ovl_record_ref(records[slot], OVL_READ), record_sizes[slot]);
}

static long store(void)
{
    return change(ovl_record_ref(records[slot], OVL_WRITE), record_sizes[slot], n[1]);
}

static long hold(void)
{
    lock_sizes[slot] = record_sizes[n[1]];
    locks[slot] = ovl_record_lock(records[n[1]], n[2] ? OVL_WRITE : OVL_READ);
    return checksum(locks[slot], lock_sizes[slot]);
}

static long free_record(void)
{
    return status(ovl_record_free(records[slot]));
}

static long mark(void)
{
    marks[slot] = ovl_record_mark();
    return DONE;
}

static long release(void)
{
    return status(ovl_record_release(marks[slot]));
}

// Takes all of the heap but n[0] bytes.
static long squeeze(void)
{
    void *spare = malloc(n[0]);
    unsigned size;
    for (size = 0x4000; size; size /= 2)
        while (malloc(size))
            ;
    free(spare);
    return DONE;
}

static long own_file(void)
{
    return open(path, O_RDWR | O_CREAT);
}

static long remove_file(void)
{
    return status(unlink(path));
}

static long change_directory(void)
{
    return status(chdir(path));
}

static long retry(void)
{
    retrying = 1;
    return DONE;
}

static long quit(void)
{
    exit(0);
    return DONE;
}

typedef long (*Action)(void);

static const struct Command {
    const char *name;
    Action act;
} commands[] = {
    {"get", get},
    {"put", put},
    {"fetch", fetch},
    {"store", store},
    {"new", new_record},
    {"free", free_record},
    {"lock", lock},
    {"hold", hold},
    {"peek", peek},
    {"poke", poke},
    {"unlock", unlock},
    {"read", read_run},
    {"write", write_run},
    {"fill", fill},
    {"copy", copy},
    {"open", open_array},
    {"flush", flush},
    {"sync", flush_all},
    {"close", close_array},
    {"abandon", abandon},
    {"mark", mark},
    {"release", release},
    {"pool", pool},
    {"swap", swap},
    {"many", many_records},
    {"handle", handle},
    {"squeeze", squeeze},
    {"own", own_file},
    {"remove", remove_file},
    {"cd", change_directory},
    {"retry", retry},
    {"quit", quit},
    {NULL, NULL},
};

static Action parse(void)
{
    const struct Command *command = commands;
    const char *name = strtok(line, " \n");
    unsigned char count = 0;
    while ((path = strtok(NULL, " \n")) && *path >= '0' && *path <= '9')
        n[count++] = atol(path);
    slot = n[0];
    while (strcmp(command->name, name) != 0)
        if (!(++command)->name)
            abort();
    return command->act;
}

int main(void)
{
    while (fgets(line, sizeof line, stdin)) {
        Action act = parse();
        long answer;
        while ((answer = act()) == FAILED && retrying && ovl_data_oserror)
            printf("again: %s\n", ovl_data_message());
        if (answer < 0)
            puts(answer == DONE ? (const char *)"ok" : ovl_data_message());
        else
            printf("%ld\n", answer);
    }
    return 0;
}
