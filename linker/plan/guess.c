// Invents a run from the call graph, for want of a profile.
//
// First each routine gets a heat: what flows to it from the entry, when every routine passes on its
// own times the frequency of each call. An episode then picks a routine, more often a hot one,
// finds a chain of callers the same way, and runs from the entry down that chain. On the way it
// makes other calls as their frequencies suggest. So what lies on many paths, or is called from
// many places, runs often, as in a program that reads and obeys commands, and start-up and failure
// hardly do.

#include "plan/usage.h"

#include <math.h>

enum {
    SEED = 6502,
    LEAST_EPISODES = 1500,
    ROUNDS_OF_HEAT = 10,
    CALLS_PER_STOP = 12,
    LONGEST_PATH = 12,
    MOST_CALLERS = 200,
    DEEPEST_DETOUR = 5,
};

#define HEAT_OF_ONE_CALL 1e-4
// Errors in the frequencies multiply down a chain of calls, so they are played down.
#define DAMPING 0.8
#define FREQUENCY_OF_POINTER_CALL 0.3F

typedef struct {
    uint32_t caller;
    uint32_t callee;
    float frequency;
    bool repeats; // it can happen more than once in a run
    bool within_function;
    double flow; // of heat
} Call;

typedef struct {
    const Usage *usage;
    const Graph *graph;
    GPtrArray *calls;   // by node, a GArray of the Calls that lead to some routine
    GPtrArray *callers; // by node, a GPtrArray of the Calls of it
    bool *repeats;      // by node
    double *heat;       // by node
    GRand *random;
    GArray *trace;
    int calls_left;
} Walk;

static GArray *calls_of(const Walk *walk, uint32_t node)
{
    return g_ptr_array_index(walk->calls, node);
}

static uint32_t function_of(const Graph *graph, uint32_t node)
{
    return node == graph_pointer_node(graph) ? node : node - graph_piece(graph, node)->part;
}

static bool *find_leading_nodes(const Usage *usage)
{
    const Graph *graph = usage->graph;
    bool *leads = g_new0(bool, graph->callees->len); // by component
    for (uint32_t i = 0; i < graph->call_order->len; i++) {
        uint32_t node = g_array_index(graph->call_order, uint32_t, i);
        const GArray *callees = graph_callees(graph, node);
        bool *own = &leads[graph->components[node]];
        *own |= node != graph_pointer_node(graph) && usage->routine_of[node] != NO_ROUTINE;
        for (uint32_t j = 0; j < callees->len; j++)
            *own |= leads[graph->components[g_array_index(callees, uint32_t, j)]];
    }
    return leads;
}

static void list_calls(Walk *walk, uint32_t node, const bool *leads, bool repeats)
{
    const Graph *graph = walk->graph;
    const Piece *piece = node == graph_pointer_node(graph) ? NULL : graph_piece(graph, node);
    GArray *calls = calls_of(walk, node);
    for (uint32_t i = 0; piece && piece->live && i < piece->reference_count; i++) {
        const Reference *reference = graph_reference(graph, piece->first_reference + i);
        if (!graph_reference_calls(graph, reference) ||
            !leads[graph->components[reference->target]] ||
            (reference->target == node && reference->kind != REFERENCE_CALL))
            continue;
        Call call = {node,
                     reference->target,
                     reference->frequency,
                     repeats || reference->in_loop,
                     reference->kind != REFERENCE_CALL &&
                         function_of(graph, reference->target) == function_of(graph, node),
                     0};
        g_array_append_val(calls, call);
    }
    // Indirect calls have no reference. They come last among the callees.
    const GArray *callees = graph_callees(graph, node);
    for (uint32_t i = 0; i < callees->len; i++) {
        uint32_t callee = g_array_index(callees, uint32_t, i);
        Call call = {node, callee, piece ? FREQUENCY_OF_POINTER_CALL : 1.0F / (float)callees->len,
                     true, false,  0};
        if ((!piece || callee == graph_pointer_node(graph)) && leads[graph->components[callee]])
            g_array_append_val(calls, call);
    }
}

static void find_calls(Walk *walk)
{
    const Graph *graph = walk->graph;
    g_autofree bool *leads = find_leading_nodes(walk->usage);
    bool *repeats = walk->repeats;
    for (uint32_t i = 0; i < graph->callees->len; i++) {
        g_ptr_array_add(walk->calls, g_array_new(FALSE, FALSE, sizeof(Call)));
        g_ptr_array_add(walk->callers, g_ptr_array_new());
    }
    for (uint32_t i = graph->call_order->len; i-- > 0;) {
        uint32_t node = g_array_index(graph->call_order, uint32_t, i);
        bool in_cycle =
            graph->components[node] != node ||
            (i > 0 && graph->components[g_array_index(graph->call_order, uint32_t, i - 1)] == node);
        list_calls(walk, node, leads, repeats[node] || in_cycle);
        const GArray *calls = calls_of(walk, node);
        for (uint32_t j = 0; j < calls->len; j++) {
            Call *call = &g_array_index(calls, Call, j);
            repeats[call->callee] |= call->repeats;
            g_ptr_array_add(g_ptr_array_index(walk->callers, call->callee), call);
        }
    }
}

// The heat of a long function's parts is shared out last, by how deep in its loops they are.
static void weigh_parts(Walk *walk)
{
    const Graph *graph = walk->graph;
    for (uint32_t i = 0; i < graph->pieces->len; i++) {
        const Piece *piece = graph_piece(graph, i);
        bool split = piece->part > 0 || (i + 1 < graph->pieces->len && piece[1].part > 0);
        double total = 0;
        for (uint32_t j = 0; split && j < piece->reference_count; j++)
            total += graph_reference(graph, piece->first_reference + j)->frequency;
        if (split)
            walk->heat[i] *= MAX(total / MAX(piece->reference_count, 1), piece->part == 0);
    }
}

// In a cycle the heat goes round a few times, so recursion counts as a loop.
static void spread_heat(Walk *walk)
{
    const Graph *graph = walk->graph;
    for (int round = 0; round < ROUNDS_OF_HEAT; round++) {
        for (uint32_t i = graph->call_order->len; i-- > 0;) {
            uint32_t node = g_array_index(graph->call_order, uint32_t, i);
            const GPtrArray *callers = g_ptr_array_index(walk->callers, node);
            double heat = node == graph->entry;
            for (uint32_t j = 0; j < callers->len; j++) {
                const Call *call = g_ptr_array_index(callers, j);
                heat += call->within_function ? 0 : call->flow;
            }
            uint32_t function = function_of(graph, node);
            walk->heat[node] = heat = function == node ? heat : walk->heat[function];
            GArray *calls = calls_of(walk, node);
            for (uint32_t j = 0; j < calls->len; j++) {
                Call *call = &g_array_index(calls, Call, j);
                double runs = walk->repeats[node] ? MIN(heat, pow(heat, DAMPING)) : 1;
                call->flow =
                    call->repeats ? runs * sqrt((double)call->frequency) : HEAT_OF_ONE_CALL;
            }
        }
    }
}

static void touch(Walk *walk, uint32_t node)
{
    if (node != graph_pointer_node(walk->graph) && walk->usage->routine_of[node] != NO_ROUTINE)
        g_array_append_val(walk->trace, walk->usage->routine_of[node]);
}

// Makes some of a node's calls: about as many as their frequencies add up to, fewer further down.
static void make_calls(Walk *walk, uint32_t node, unsigned depth, bool only_repeating)
{
    const GArray *calls = calls_of(walk, node);
    double total = 0;
    for (uint32_t i = 0; i < calls->len; i++)
        total += g_array_index(calls, Call, i).frequency;
    double scale = MIN(1.0, (4.0 / (1 + depth)) / MAX(total, 1.0));
    for (uint32_t i = 0; i < calls->len && walk->calls_left > 0; i++) {
        const Call *call = &g_array_index(calls, Call, i);
        if ((only_repeating && !call->repeats) ||
            g_rand_double(walk->random) >= call->frequency * scale)
            continue;
        walk->calls_left--;
        touch(walk, call->callee);
        if (depth < DEEPEST_DETOUR)
            make_calls(walk, call->callee, depth + 1, false);
        touch(walk, node);
    }
}

static bool is_on_path(uint32_t node, const uint32_t *path, unsigned length)
{
    for (unsigned i = 0; i < length; i++) {
        if (path[i] == node)
            return true;
    }
    return false;
}

// A caller of the path's last node, or NO_PIECE.
static uint32_t pick_caller(const Walk *walk, const uint32_t *path, unsigned length)
{
    const GPtrArray *callers = g_ptr_array_index(walk->callers, path[length - 1]);
    uint32_t picked = NO_PIECE;
    double total = 0;
    for (uint32_t i = 0; i < MIN(callers->len, MOST_CALLERS); i++) {
        const Call *call = g_ptr_array_index(callers, i);
        if (is_on_path(call->caller, path, length))
            continue;
        total += call->flow;
        if (g_rand_double(walk->random) * total < call->flow)
            picked = call->caller;
    }
    return picked;
}

static void run_episode(Walk *walk, uint32_t goal)
{
    uint32_t path[LONGEST_PATH] = {goal};
    unsigned length = 1;
    while (length < LONGEST_PATH && (path[length] = pick_caller(walk, path, length)) != NO_PIECE)
        length++;
    for (unsigned i = length; i-- > 0;) {
        touch(walk, path[i]);
        walk->calls_left = CALLS_PER_STOP;
        make_calls(walk, path[i], i == 0 ? 0 : 1, i > 0);
    }
    for (unsigned i = 1; i < length; i++)
        touch(walk, path[i]);
}

// Every routine once, and more turns by the square root of its heat, since that is only a guess.
static GArray *list_goals(const Walk *walk)
{
    const Usage *usage = walk->usage;
    GArray *goals = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    double total = G_MINDOUBLE;
    for (uint32_t i = 0; i < usage->count; i++)
        total += sqrt(walk->heat[usage->piece[i]]);
    for (uint32_t i = 0; i < usage->count; i++) {
        double turns =
            sqrt(walk->heat[usage->piece[i]]) / total * MAX(LEAST_EPISODES, usage->count);
        for (int turn = (int)turns; turn >= 0; turn--)
            g_array_append_val(goals, usage->piece[i]);
    }
    return goals;
}

GArray *guess_trace(const Usage *usage)
{
    uint32_t nodes = usage->graph->callees->len;
    g_autoptr(GPtrArray) calls = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autoptr(GPtrArray) callers =
        g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autofree bool *repeats = g_new0(bool, nodes);
    g_autofree double *heat = g_new0(double, nodes);
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    Walk walk = {usage,   usage->graph, calls,  callers,
                 repeats, heat,         random, g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                 0};
    find_calls(&walk);
    spread_heat(&walk);
    weigh_parts(&walk);
    for (uint32_t i = 0; i < usage->count; i++)
        usage->heat[i] = heat[usage->piece[i]];
    g_autoptr(GArray) goals = list_goals(&walk);
    while (goals->len > 0) {
        uint32_t picked = (uint32_t)g_rand_int_range(random, 0, (int)goals->len);
        run_episode(&walk, g_array_index(goals, uint32_t, picked));
        g_array_remove_index_fast(goals, picked);
    }
    return walk.trace;
}
