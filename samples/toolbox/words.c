/* count, words, justify: the text as a list of words. */
#include "toolbox.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COMMONEST 8

typedef struct {
    const char *start;
    int length;
} Word;

/* Steps to the next run of letters, or of anything but spaces. Returns 0 at the end. */
static int advance(Word *word, int letters_only)
{
    const char *next = word->start + word->length;
    while (*next && (letters_only ? !isalpha(*next) : isspace(*next)))
        ++next;
    word->start = next;
    while (*next && (letters_only ? isalpha(*next) : !isspace(*next)))
        ++next;
    word->length = (int)(next - word->start);
    return word->length;
}

static void rewind_to(Word *word, const char *start)
{
    word->start = start;
    word->length = 0;
}

void tool_count(void)
{
    Word word;
    int words = 0, sentences = 0, longest = 0;
    expect_end();
    for (rewind_to(&word, text); advance(&word, 0); ++words) {
        sentences += strchr(".!?", word.start[word.length - 1]) != NULL;
        if (word.length > longest)
            longest = word.length;
    }
    printf("%d lines, %d words, %u characters\n", line_count(), words, text_size);
    printf("%d sentences, longest word %d\n", sentences, longest);
}

static int is_same(const Word *a, const Word *b)
{
    int i;
    if (a->length != b->length)
        return 0;
    for (i = 0; i < a->length; ++i)
        if (tolower(a->start[i]) != tolower(b->start[i]))
            return 0;
    return 1;
}

/* How often the word occurs, or 0 if this is not the first time. */
static int occurrences(const Word *word)
{
    Word other;
    int count = 0;
    for (rewind_to(&other, text); advance(&other, 1);) {
        if (!is_same(word, &other))
            continue;
        if (other.start < word->start)
            return 0;
        ++count;
    }
    return count;
}

void tool_words(void)
{
    static Word best[COMMONEST + 1];
    static int counts[COMMONEST + 1];
    Word word;
    int place;
    expect_end();
    memset(counts, 0, sizeof counts);
    for (rewind_to(&word, text); advance(&word, 1);) {
        int count = occurrences(&word);
        for (place = COMMONEST; place > 0 && counts[place - 1] < count; --place) {
            counts[place] = counts[place - 1];
            memcpy(&best[place], &best[place - 1], sizeof word);
        }
        counts[place] = count;
        memcpy(&best[place], &word, sizeof word);
    }
    for (place = 0; place < COMMONEST && counts[place]; ++place)
        printf("%4d %.*s\n", counts[place], best[place].length, best[place].start);
}

static void print_spread(const char *start, int words, int spare)
{
    Word word;
    rewind_to(&word, start);
    while (words--) {
        advance(&word, 0);
        printf("%.*s", word.length, word.start);
        if (words) {
            int extra = (spare + words - 1) / words;
            spare -= extra;
            for (; extra >= 0; --extra)
                putchar(' ');
        }
    }
    putchar('\n');
}

void tool_justify(void)
{
    int width = (int)next_number(10, 79);
    const char *start = text;
    int words = 0, used = 0;
    Word word;
    expect_end();
    for (rewind_to(&word, text); advance(&word, 0); ++words) {
        if (words && used + word.length > width) {
            print_spread(start, words, words > 1 ? width - used + 1 : 0);
            start = word.start;
            words = used = 0;
        }
        used += word.length + 1;
    }
    if (words)
        print_spread(start, words, 0);
}
