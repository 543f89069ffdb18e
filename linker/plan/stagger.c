// Gives units their offsets, so that those which take turns do not overlap.
//
// Two units conflict as often as one runs between two uses of the other (Gloy and Smith,
// "Procedure placement using temporal-ordering information", 1999). Each unit in turn goes where
// its conflicts cost least, and the round is repeated with all the others in place.

#include "plan/usage.h"

#include <string.h>

enum {
    ROUNDS = 4,
    UNITS = MOST_UNITS + 1,
    LONGEST_LOOK_BACK = 48, // units
};

typedef struct {
    const Plan *plan;
    unsigned first;
    unsigned area;
    double load_cost[UNITS];
    double heat[UNITS];
    bool placed[UNITS];
    float conflict[UNITS][UNITS]; // the cycles lost if the two overlap
} Stagger;

static unsigned unit_of_routine(const Usage *usage, const Plan *plan, uint32_t routine)
{
    return plan->unit_of[usage->piece[routine]];
}

static void add_conflict(Stagger *stagger, unsigned unit, unsigned between, double count)
{
    float cost = (float)(count * stagger->load_cost[unit]);
    stagger->conflict[unit][between] += cost;
    stagger->conflict[between][unit] += cost;
    stagger->heat[unit] += cost;
}

static void count_conflicts(Stagger *stagger, const Usage *usage, const Run *run)
{
    const Plan *plan = stagger->plan;
    uint8_t recent[LONGEST_LOOK_BACK + 1] = {0};
    for (uint32_t i = 0; i < run->steps->len; i++) {
        unsigned unit = unit_of_routine(usage, plan, g_array_index(run->steps, uint32_t, i));
        if (unit == 0)
            continue;
        unsigned depth = 0;
        unsigned bytes = plan_unit(plan, unit)->size;
        for (; depth < LONGEST_LOOK_BACK && recent[depth] != unit; depth++)
            bytes += plan_unit(plan, recent[depth])->size;
        // The more runs in between, the likelier it is that something else evicts the unit anyway.
        double avoidable = MIN(1.0, (double)stagger->area / bytes);
        for (unsigned j = 0; depth < LONGEST_LOOK_BACK && j < depth; j++)
            add_conflict(stagger, unit, recent[j], run->weight * avoidable * avoidable);
        memmove(recent + 1, recent, depth);
        recent[0] = (uint8_t)unit;
    }
    for (uint32_t i = 0; i < run->near->len; i++) {
        const NearUse *use = &g_array_index(run->near, NearUse, i);
        unsigned unit = unit_of_routine(usage, plan, use->routine);
        unsigned between = unit_of_routine(usage, plan, use->between);
        if (unit && between && unit != between)
            add_conflict(stagger, unit, between, run->weight * (double)use->count);
    }
}

// The cost of an offset changes by this much from here on.
typedef struct {
    unsigned offset;
    double change;
} Edge;

static int compare_edges(const void *a, const void *b)
{
    const Edge *first = a;
    const Edge *second = b;
    if (first->offset != second->offset)
        return first->offset < second->offset ? -1 : 1;
    return (first->change > second->change) - (first->change < second->change);
}

static unsigned best_offset(const Stagger *stagger, unsigned number)
{
    const Plan *plan = stagger->plan;
    unsigned size = plan_unit(plan, number)->size;
    Edge edges[2 * UNITS + 1] = {{0, 0}};
    size_t count = 1;
    for (unsigned other = stagger->first; other <= plan_unit_count(plan); other++) {
        const Unit *unit = plan_unit(plan, other);
        if (other == number || !stagger->placed[other])
            continue;
        // Even without a known conflict it is better to overlap little, and nothing busy.
        double cost = stagger->conflict[number][other] + 1e-6 * (stagger->heat[other] + 1);
        edges[count++] = (Edge){unit->offset >= size ? unit->offset - size + 1 : 0, cost};
        edges[count++] = (Edge){unit->offset + unit->size, -cost};
    }
    qsort(edges, count, sizeof *edges, compare_edges);

    unsigned best = 0;
    double least = G_MAXDOUBLE;
    double cost = 0;
    for (size_t i = 0; i < count && edges[i].offset + size <= stagger->area; i++) {
        cost += edges[i].change;
        if ((i + 1 == count || edges[i + 1].offset > edges[i].offset) && cost < least) {
            least = cost;
            best = edges[i].offset;
        }
    }
    return best;
}

// The busiest first, then always the one that conflicts most with those before it. In order of heat
// alone, two chains of units could meet with no good place for the last link.
static void order_units(const Stagger *stagger, GArray *order)
{
    unsigned *units = (unsigned *)order->data;
    double pull[UNITS];
    for (unsigned unit = 0; unit < UNITS; unit++)
        pull[unit] = 1e-3 * stagger->heat[unit];
    for (uint32_t i = 0; i < order->len; i++) {
        uint32_t best = i;
        for (uint32_t j = i + 1; j < order->len; j++)
            best = pull[units[j]] > pull[units[best]] ? j : best;
        unsigned next = units[best];
        units[best] = units[i];
        units[i] = next;
        for (unsigned unit = 0; unit < UNITS; unit++)
            pull[unit] += stagger->conflict[next][unit];
    }
}

void stagger_units(const Usage *usage, Plan *plan, unsigned first, unsigned area)
{
    g_autofree Stagger *stagger = g_new0(Stagger, 1);
    stagger->plan = plan;
    stagger->first = first;
    stagger->area = area;
    g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(unsigned));
    for (unsigned unit = first; unit <= plan_unit_count(plan); unit++) {
        stagger->load_cost[unit] = device_load_cost(usage->device, plan_unit(plan, unit)->size);
        g_array_append_val(order, unit);
    }
    for (unsigned i = 0; i < usage->run_count; i++)
        count_conflicts(stagger, usage, &usage->runs[i]);
    order_units(stagger, order);
    for (unsigned round = 0; round < ROUNDS; round++) {
        for (uint32_t i = 0; i < order->len; i++) {
            unsigned unit = g_array_index(order, unsigned, i);
            plan_unit(plan, unit)->offset = best_offset(stagger, unit);
            stagger->placed[unit] = true;
        }
    }
}

static double replay(const Usage *usage, const Plan *plan, const Run *run, const uint8_t *overlaps)
{
    uint8_t loaded[UNITS] = {0};
    double cycles = 0;
    for (uint32_t i = 0; i < run->steps->len; i++) {
        unsigned unit = unit_of_routine(usage, plan, g_array_index(run->steps, uint32_t, i));
        if (unit == 0 || loaded[unit])
            continue;
        cycles += device_load_cost(usage->device, plan_unit(plan, unit)->size);
        for (unsigned other = 0; other < UNITS; other++)
            loaded[other] &= (uint8_t)~overlaps[unit * UNITS + other];
        loaded[unit] = 1;
    }

    g_autofree double *evictions = g_new0(double, usage->count);
    for (uint32_t i = 0; i < run->near->len; i++) {
        const NearUse *use = &g_array_index(run->near, NearUse, i);
        if (overlaps[unit_of_routine(usage, plan, use->routine) * UNITS +
                     unit_of_routine(usage, plan, use->between)])
            evictions[use->routine] += (double)use->count;
    }
    for (uint32_t i = 0; i < usage->count; i++) {
        unsigned unit = unit_of_routine(usage, plan, i);
        if (unit)
            cycles += run->uses[i] * CYCLES_PER_USE +
                      MIN(evictions[i], MAX(run->near_uses[i], 0)) *
                          device_load_cost(usage->device, plan_unit(plan, unit)->size);
    }
    return cycles;
}

double plan_cost(const Usage *usage, const Plan *plan)
{
    g_autofree uint8_t *overlaps = g_new0(uint8_t, UNITS * UNITS);
    for (unsigned a = 1; a <= plan_unit_count(plan); a++) {
        for (unsigned b = 1; b <= plan_unit_count(plan); b++)
            overlaps[a * UNITS + b] = plan_units_overlap(plan, a, b);
    }
    double cycles = 0;
    for (unsigned i = 0; i < usage->run_count; i++)
        cycles += usage->runs[i].weight * replay(usage, plan, &usage->runs[i], overlaps);
    return cycles;
}
