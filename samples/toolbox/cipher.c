/* encipher, decipher, crack: the Vigenere cipher on the text. A key of one letter is Caesar's. */
#include "toolbox.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#define LETTERS 26
#define MAX_KEY 10

static void shift_text(const char *key, int direction)
{
    const char *letter = key;
    char *next;
    for (next = text; *next; ++next) {
        int first = isupper(*next) ? 'A' : 'a';
        if (!isalpha(*next))
            continue;
        *next = (char)(first + (*next - first + LETTERS + direction * (*letter - 'a')) % LETTERS);
        if (!*++letter)
            letter = key;
    }
}

static void shift_by_argument(int direction)
{
    const char *key = next_word();
    expect_end();
    shift_text(key, direction);
}

void tool_encipher(void)
{
    shift_by_argument(1);
}

void tool_decipher(void)
{
    shift_by_argument(-1);
}

/* The shift under which the counted letters look most like English. */
static char likeliest_shift(const int *counts)
{
    static const char commonest_first[] = "etaoinshrdlcumwfgypbvkjxqz";
    int shift, rank, best = 0;
    int32_t best_score = 0;
    for (shift = 0; shift < LETTERS; ++shift) {
        int32_t score = 0;
        for (rank = 0; rank < LETTERS; ++rank)
            score +=
                (int32_t)counts[(commonest_first[rank] - 'a' + shift) % LETTERS] * (LETTERS - rank);
        if (score > best_score) {
            best = shift;
            best_score = score;
        }
    }
    return (char)('a' + best);
}

void tool_crack(void)
{
    char key[MAX_KEY + 1];
    int counts[LETTERS];
    int length = (int)next_number(1, MAX_KEY);
    int place, seen;
    const char *next;
    expect_end();
    for (place = 0; place < length; ++place) {
        memset(counts, 0, sizeof counts);
        for (seen = 0, next = text; *next; ++next)
            if (isalpha(*next) && seen++ % length == place)
                ++counts[tolower(*next) - 'a'];
        key[place] = likeliest_shift(counts);
    }
    key[length] = '\0';
    shift_text(key, -1);
    printf("deciphered with the key %s\n", key);
}
