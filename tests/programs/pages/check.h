// For programs that judge themselves: the first condition that is false ends the run.
#ifndef CHECK_H
#define CHECK_H

#include <ovl65.h>

#include <stdio.h>
#include <stdlib.h>

static void check_line(unsigned char holds, unsigned line)
{
    if (!holds) {
        printf("line %u fails; latest error: %s\n", line, ovl_data_message());
        exit(1);
    }
}

#define CHECK(condition) check_line((condition) != 0, __LINE__)

#endif
