/* loan: the monthly payment, and what is paid and owed year by year. Sums are in cents. */
#include "big.h"
#include "toolbox.h"

#include <stdio.h>

/* The yearly percentage in hundredths, over this, is the monthly rate. */
#define RATE_PARTS ((int32_t)120000L)

static int32_t monthly_interest(int32_t owed, int32_t rate)
{
    /* Split, so that no product passes 32 bits. */
    uint32_t low = (uint32_t)(owed % RATE_PARTS) * rate;
    return owed / RATE_PARTS * rate + (int32_t)((low + RATE_PARTS / 2) / RATE_PARTS);
}

/* sum * r / (1 - (1 + r)^-months), with twelve decimal places. */
static int32_t monthly_payment(int32_t sum, int32_t rate, int months)
{
    static Big one, growth, total, payment;
    if (!rate)
        return (sum + months - 1) / months;
    big_set(&one, 1000000);
    big_multiply(&one, &one, &one);
    big_set(&total, RATE_PARTS);
    growth = one;
    big_scale(&growth, RATE_PARTS + rate, 0);
    big_divide_rounded(&growth, &growth, &total);
    for (total = one; months; months >>= 1) {
        if (months & 1) {
            big_multiply(&total, &total, &growth);
            big_divide_rounded(&total, &total, &one);
        }
        big_multiply(&growth, &growth, &growth);
        big_divide_rounded(&growth, &growth, &one);
    }
    payment = total;
    big_scale(&payment, sum, 0);
    big_scale(&payment, rate, 0);
    big_subtract(&total, &total, &one);
    big_scale(&total, RATE_PARTS, 0);
    big_divide_rounded(&payment, &payment, &total);
    return big_value(&payment);
}

void tool_loan(void)
{
    int32_t owed = next_decimal(2);
    int32_t rate = next_decimal(2);
    int years = (int)next_number(1, 40);
    int32_t payment;
    int year, month;
    expect_end();
    if (owed <= 0 || owed > 500000000 || rate < 0 || rate > 5000)
        fail("borrow up to 5000000 at up to 50%%");
    payment = monthly_payment(owed, rate, 12 * years);
    print_cents(payment, 0);
    puts(" a month\nYear   Interest     Repaid       Owed");
    for (year = 1; year <= years; ++year) {
        int32_t interest = 0;
        int32_t opening = owed;
        for (month = 0; month < 12 && owed > 0; ++month) {
            int32_t due = monthly_interest(owed, rate);
            interest += due;
            owed += due - payment;
        }
        /* The last payment makes up for the rounding of the others. */
        if (year == years || owed < 0)
            owed = 0;
        printf("%4d", year);
        print_cents(interest, 11);
        print_cents(opening - owed, 11);
        print_cents(owed, 11);
        putchar('\n');
    }
}
