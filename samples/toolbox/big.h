/* Whole numbers of up to 160 decimal digits. A result may be one of the operands. */
#ifndef BIG_H
#define BIG_H

#include <stdint.h>

#define BIG_PAIRS 80

typedef struct {
    uint8_t is_negative;
    uint8_t length;           /* 0 for zero */
    uint8_t pairs[BIG_PAIRS]; /* base 100, the lowest first */
} Big;

void big_set(Big *result, int32_t value);
int32_t big_value(const Big *number); /* fails beyond 31 bits */
void big_negate(Big *number);
int big_compare_sizes(const Big *a, const Big *b);
void big_add(Big *result, const Big *a, const Big *b);
void big_subtract(Big *result, const Big *a, const Big *b);
void big_multiply(Big *result, const Big *a, const Big *b);
void big_scale(Big *number, int32_t factor, int32_t addend);
/* Rounds towards zero. Either result may be NULL. */
void big_divide(Big *quotient, Big *remainder, const Big *a, const Big *b);
void big_divide_rounded(Big *result, const Big *a, const Big *b);
void big_power(Big *result, const Big *base, int32_t exponent);
void big_root(Big *result, const Big *square);
void big_gcd(Big *result, const Big *a, const Big *b);
void big_print(const Big *number, int places);

#endif
