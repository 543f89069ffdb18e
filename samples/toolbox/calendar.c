/* month, date, days, easter: the Gregorian calendar. Day 0 is Monday, 1 January of the year 1. */
#include "toolbox.h"

#include <stdio.h>

#define FIRST_YEAR 1583
#define LAST_YEAR 9999

typedef struct {
    int year, month, day;
} Date;

static const char *const month_names[] = {"January",   "February", "March",    "April",
                                          "May",       "June",     "July",     "August",
                                          "September", "October",  "November", "December"};
static const char *const day_names[] = {"Monday", "Tuesday",  "Wednesday", "Thursday",
                                        "Friday", "Saturday", "Sunday"};

static int month_length(int year, int month)
{
    static const uint8_t lengths[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    int is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    return lengths[month - 1] + (month == 2 && is_leap);
}

static int32_t day_number(int year, int month, int day)
{
    int32_t past = year - 1;
    int32_t number = past * 365 + past / 4 - past / 100 + past / 400 + day - 1;
    while (--month)
        number += month_length(year, month);
    return number;
}

static void date_of(int32_t number, Date *date)
{
    date->year = (int)(number / 366) + 1;
    while (day_number(date->year + 1, 1, 1) <= number)
        ++date->year;
    date->day = (int)(number - day_number(date->year, 1, 1)) + 1;
    for (date->month = 1; date->day > month_length(date->year, date->month); ++date->month)
        date->day -= month_length(date->year, date->month);
}

static int next_part(int most)
{
    if (!accept('-'))
        fail("write a date as year-month-day");
    return (int)next_number(1, most);
}

static int32_t next_date(void)
{
    int year = (int)next_number(FIRST_YEAR, LAST_YEAR);
    int month = next_part(12);
    return day_number(year, month, next_part(month_length(year, month)));
}

static void print_date(int32_t number)
{
    Date date;
    date_of(number, &date);
    printf("%s, %d %s %d\n", day_names[(int)(number % 7)], date.day, month_names[date.month - 1],
           date.year);
}

/* An ISO week belongs to the year that holds its Thursday. */
static int week_of(int32_t number)
{
    int32_t thursday = number - number % 7 + 3;
    Date date;
    date_of(thursday, &date);
    return (int)(thursday - day_number(date.year, 1, 1)) / 7 + 1;
}

void tool_month(void)
{
    int year = (int)next_number(FIRST_YEAR, LAST_YEAR);
    int month = (int)next_number(1, 12);
    int32_t first = day_number(year, month, 1);
    int last = month_length(year, month);
    int day = 1 - (int)(first % 7);
    int column;
    expect_end();
    printf("%s %d\nWeek  Mo Tu We Th Fr Sa Su\n", month_names[month - 1], year);
    while (day <= last) {
        printf("%4d ", week_of(first + day - 1));
        for (column = 0; column < 7 && day <= last; ++column, ++day) {
            if (day < 1)
                fputs("   ", stdout);
            else
                printf("%3d", day);
        }
        putchar('\n');
    }
}

void tool_date(void)
{
    int32_t number = next_date();
    Date date;
    accept('+');
    if (peek())
        number += next_number(day_number(FIRST_YEAR, 1, 1) - number,
                              day_number(LAST_YEAR, 12, 31) - number);
    expect_end();
    print_date(number);
    date_of(number, &date);
    printf("day %d of the year, week %d\n", (int)(number - day_number(date.year, 1, 1)) + 1,
           week_of(number));
}

static int32_t weekdays_before(int32_t number)
{
    int32_t into_week = number % 7;
    return number / 7 * 5 + (into_week > 5 ? 5 : into_week);
}

void tool_days(void)
{
    int32_t from = next_date();
    int32_t to = next_date();
    expect_end();
    printf("%ld days, %ld of them weekdays\n", (long)(to - from),
           (long)(weekdays_before(to) - weekdays_before(from)));
}

/* The Sunday after the church's first full moon of spring. */
void tool_easter(void)
{
    int year = (int)next_number(FIRST_YEAR, LAST_YEAR);
    int golden = year % 19;
    int century = year / 100;
    int moon = (century - century / 4 - (8 * century + 13) / 25 + 19 * golden + 15) % 30;
    int32_t full_moon;
    expect_end();
    if (moon == 29 || (moon == 28 && golden > 10))
        --moon;
    full_moon = day_number(year, 3, 21) + moon;
    print_date(full_moon + 7 - (full_moon + 1) % 7);
}
