/* convert: exact ratios between units, rounded once at the end. */
#include "big.h"
#include "toolbox.h"

#include <stdio.h>
#include <string.h>

#define PLACES 4
#define OFFSET_SCALE 100 /* from hundredths to PLACES */

enum Quantity {
    LENGTH,
    MASS,
    VOLUME,
    DURATION,
    SPEED,
    TEMPERATURE
};

/* A reading x is (x + offset / 100) * size / parts of the quantity's first unit. */
typedef struct {
    char name[5];
    uint8_t quantity;
    int32_t size;
    int32_t parts;
    int32_t offset;
} Unit;

static const Unit units[] = {
    {"m", LENGTH, 1, 1, 0},
    {"mm", LENGTH, 1, 1000, 0},
    {"cm", LENGTH, 1, 100, 0},
    {"km", LENGTH, 1000, 1, 0},
    {"in", LENGTH, 254, 10000, 0},
    {"ft", LENGTH, 3048, 10000, 0},
    {"yd", LENGTH, 9144, 10000, 0},
    {"mi", LENGTH, 1609344, 1000, 0},
    {"nmi", LENGTH, 1852, 1, 0},
    {"g", MASS, 1, 1, 0},
    {"kg", MASS, 1000, 1, 0},
    {"lb", MASS, 45359237, 100000, 0},
    {"oz", MASS, 45359237, 1600000, 0},
    {"l", VOLUME, 1, 1, 0},
    {"ml", VOLUME, 1, 1000, 0},
    {"gal", VOLUME, 473176473, 125000000, 0},
    {"qt", VOLUME, 473176473, 500000000, 0},
    {"cup", VOLUME, 473176473, 2000000000, 0},
    {"s", DURATION, 1, 1, 0},
    {"min", DURATION, 60, 1, 0},
    {"h", DURATION, 3600, 1, 0},
    {"day", DURATION, 86400, 1, 0},
    {"kph", SPEED, 1, 1, 0},
    {"mph", SPEED, 1609344, 1000000, 0},
    {"knot", SPEED, 1852, 1000, 0},
    {"k", TEMPERATURE, 1, 1, 0},
    {"c", TEMPERATURE, 1, 1, 27315},
    {"f", TEMPERATURE, 5, 9, 45967L},
};

static const Unit *next_unit(void)
{
    const char *name = next_word();
    const Unit *unit = units;
    while (strcmp(unit->name, name) != 0)
        if (++unit == units + COUNT_OF(units))
            fail("'%s' is not a unit that I know", name);
    return unit;
}

static void print_conversion(int32_t reading, const Unit *from, const Unit *to)
{
    Big value, divisor;
    big_set(&value, reading);
    big_scale(&value, 1, from->offset * OFFSET_SCALE);
    big_scale(&value, from->size, 0);
    big_scale(&value, to->parts, 0);
    big_set(&divisor, from->parts);
    big_scale(&divisor, to->size, 0);
    big_divide_rounded(&value, &value, &divisor);
    big_scale(&value, 1, -to->offset * OFFSET_SCALE);
    big_print(&value, PLACES);
    printf(" %s\n", to->name);
}

/* With one unit only, it converts to all the others of that kind. */
void tool_convert(void)
{
    int32_t reading = next_decimal(PLACES);
    const Unit *from = next_unit();
    const Unit *to;
    if (peek()) {
        to = next_unit();
        expect_end();
        if (to->quantity != from->quantity)
            fail("%s and %s measure different things", from->name, to->name);
        print_conversion(reading, from, to);
        return;
    }
    for (to = units; to < units + COUNT_OF(units); ++to)
        if (to != from && to->quantity == from->quantity)
            print_conversion(reading, from, to);
}
