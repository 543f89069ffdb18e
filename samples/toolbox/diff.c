/* diff: the fewest words to take from one line and to add, to get another. */
#include "toolbox.h"

#include <stdio.h>
#include <string.h>

#define MAX_WORDS 20

typedef struct {
    char line[LINE_SIZE];
    char *words[MAX_WORDS];
    int count;
} Side;

/* How many words the two sides can share from these two positions on. */
static uint8_t shared[MAX_WORDS + 1][MAX_WORDS + 1];

static void read_side(Side *side)
{
    char *word;
    line_get((int)next_number(1, line_count()), side->line);
    side->count = 0;
    for (word = strtok(side->line, " "); word; word = strtok(NULL, " ")) {
        if (side->count == MAX_WORDS)
            fail("a line has more than %d words", MAX_WORDS);
        side->words[side->count] = word;
        ++side->count;
    }
}

static void count_shared(const Side *from, const Side *to)
{
    int i, j;
    memset(shared, 0, sizeof shared);
    for (i = from->count - 1; i >= 0; --i) {
        for (j = to->count - 1; j >= 0; --j) {
            if (strcmp(from->words[i], to->words[j]) == 0)
                shared[i][j] = shared[i + 1][j + 1] + 1;
            else if (shared[i + 1][j] >= shared[i][j + 1])
                shared[i][j] = shared[i + 1][j];
            else
                shared[i][j] = shared[i][j + 1];
        }
    }
}

void tool_diff(void)
{
    static Side from, to;
    int i = 0, j = 0;
    read_side(&from);
    read_side(&to);
    expect_end();
    count_shared(&from, &to);
    while (i < from.count || j < to.count) {
        if (i < from.count && j < to.count && strcmp(from.words[i], to.words[j]) == 0) {
            printf("%s ", from.words[i++]);
            ++j;
        } else if (j == to.count || (i < from.count && shared[i + 1][j] >= shared[i][j + 1])) {
            printf("(-%s) ", from.words[i++]);
        } else {
            printf("(+%s) ", to.words[j++]);
        }
    }
    printf("\n%d words in common\n", shared[0][0]);
}
