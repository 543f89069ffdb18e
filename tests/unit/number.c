#include "support/number.h"
#include "support/diag.h"

#include <criterion/criterion.h>

Test(number, every_spelling_gives_the_same_value)
{
    const char *spellings[] = {"8192", "$2000", "0x2000", "0X2000", "8K", "8k", "08192"};
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        uint64_t value = 0;
        cr_assert(number_parse(spellings[i], 8192, &value), "%s", spellings[i]);
        cr_assert_eq(value, 8192);
    }
}

Test(number, malformed_or_too_large_is_refused)
{
    const char *spellings[] = {"", "$", "K", "-1", "12x", "8193", "9K", "1M", "1.5K"};
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        uint64_t value = 0;
        cr_assert_not(number_parse(spellings[i], 8192, &value), "%s", spellings[i]);
    }
}

Test(number, thousands_are_grouped)
{
    cr_assert_str_eq(grouped(999).text, "999");
    cr_assert_str_eq(grouped(8136).text, "8,136");
    cr_assert_str_eq(grouped(UINT64_MAX).text, "18,446,744,073,709,551,615");
}
