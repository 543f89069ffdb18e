/* route: the shortest way between two places, from a table of "place, place, distance". */
#include "table.h"
#include "toolbox.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#define MAX_PLACES 16
#define NAME_SIZE 16
#define UNREACHED INT32_MAX

typedef struct Place {
    char name[NAME_SIZE];
    int32_t distance; /* to the goal */
    struct Place *onward;
} Place;

static Place places[MAX_PLACES];
static int place_count;

static Place *find_place(const char *typed)
{
    char name[NAME_SIZE];
    Place *place = places;
    int i;
    if (strlen(typed) >= NAME_SIZE)
        fail("the name %s is too long", typed);
    for (i = 0; typed[i]; ++i)
        name[i] = (char)toupper(typed[i]);
    name[i] = '\0';
    for (; place < places + place_count; ++place)
        if (strcmp(place->name, name) == 0)
            return place;
    if (place_count == MAX_PLACES)
        fail("more than %d places", MAX_PLACES);
    ++place_count;
    memcpy(place->name, name, NAME_SIZE);
    place->distance = UNREACHED;
    place->onward = NULL;
    return place;
}

static int shortens(Place *from, Place *by, int32_t length)
{
    if (by->distance == UNREACHED || by->distance + length >= from->distance)
        return 0;
    from->distance = by->distance + length;
    from->onward = by;
    return 1;
}

/* Tries every road once. Returns whether any way became shorter. */
static int try_roads(void)
{
    int last = line_count();
    int number, gains = 0;
    for (number = 2; number <= last; ++number) {
        Place *one, *other;
        int32_t length;
        split_line(number);
        if (!field_cents(2, &length) || length < 0)
            fail("line %d has no distance", number);
        one = find_place(fields[0]);
        other = find_place(fields[1]);
        gains += shortens(one, other, length);
        gains += shortens(other, one, length);
    }
    return gains;
}

void tool_route(void)
{
    char *comma = strchr(rest_of_line(), ',');
    Place *start, *place;
    if (!comma)
        fail("put a comma between the places");
    *comma = '\0';
    place_count = 0;
    start = find_place(cursor);
    cursor = comma + 1;
    find_place(rest_of_line())->distance = 0;
    while (try_roads())
        ;
    if (start->distance == UNREACHED)
        fail("there is no way");
    for (place = start; place; place = place->onward) {
        print_cents(start->distance - place->distance, 9);
        printf(" %s\n", place->name);
    }
}
