// Invents a run from the call graph, for want of a profile.
//
// Each episode goes from the entry to one routine, and every routine has its turn. On the way it
// makes other calls as their estimated frequencies suggest. So what lies on many paths, or is
// called from many places, runs often, as in a program that reads and obeys commands.

#include "plan/usage.h"

enum {
    SEED = 6502,
    LEAST_EPISODES = 600,
    CALLS_PER_STOP = 12,
    LONGEST_PATH = 12,
    DEEPEST_DETOUR = 5,
};

typedef struct {
    uint32_t callee;
    float frequency;
    bool repeats; // it can happen more than once in a run
} Call;

typedef struct {
    const Usage *usage;
    const Graph *graph;
    GPtrArray *calls; // by node, a GArray of the Calls that lead to some routine
    uint32_t *parent; // by node, on a shortest path from the entry
    GRand *random;
    GArray *trace;
    int calls_left;
} Walk;

static GArray *calls_of(const Walk *walk, uint32_t node)
{
    return g_ptr_array_index(walk->calls, node);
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
        Call call = {reference->target, reference->frequency, repeats || reference->in_loop};
        g_array_append_val(calls, call);
    }
    // Indirect calls have no reference. They come last among the callees.
    const GArray *callees = graph_callees(graph, node);
    for (uint32_t i = 0; i < callees->len; i++) {
        uint32_t callee = g_array_index(callees, uint32_t, i);
        Call call = {callee, piece ? 1.0F : 1.0F / (float)callees->len, true};
        if ((!piece || callee == graph_pointer_node(graph)) && leads[graph->components[callee]])
            g_array_append_val(calls, call);
    }
}

static void find_calls(Walk *walk)
{
    const Graph *graph = walk->graph;
    g_autofree bool *leads = find_leading_nodes(walk->usage);
    g_autofree bool *repeats = g_new0(bool, graph->callees->len);
    for (uint32_t i = 0; i < graph->callees->len; i++)
        g_ptr_array_add(walk->calls, g_array_new(FALSE, FALSE, sizeof(Call)));
    for (uint32_t i = graph->call_order->len; i-- > 0;) {
        uint32_t node = g_array_index(graph->call_order, uint32_t, i);
        bool in_cycle =
            graph->components[node] != node ||
            (i > 0 && graph->components[g_array_index(graph->call_order, uint32_t, i - 1)] == node);
        list_calls(walk, node, leads, repeats[node] || in_cycle);
        const GArray *calls = calls_of(walk, node);
        for (uint32_t j = 0; j < calls->len; j++)
            repeats[g_array_index(calls, Call, j).callee] |= g_array_index(calls, Call, j).repeats;
    }
}

// Calls through a pointer are the last resort, as the library has some that the program never uses.
static void find_paths(Walk *walk)
{
    const Graph *graph = walk->graph;
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t i = 0; i < graph->callees->len; i++)
        walk->parent[i] = NO_PIECE;
    uint32_t pointer_caller = NO_PIECE;
    walk->parent[graph->entry] = graph->entry;
    g_array_append_val(queue, graph->entry);
    for (uint32_t i = 0; i < queue->len; i++) {
        uint32_t node = g_array_index(queue, uint32_t, i);
        const GArray *calls = calls_of(walk, node);
        for (uint32_t j = 0; j < calls->len; j++) {
            uint32_t callee = g_array_index(calls, Call, j).callee;
            if (callee == graph_pointer_node(graph)) {
                pointer_caller = node;
            } else if (walk->parent[callee] == NO_PIECE) {
                walk->parent[callee] = node;
                g_array_append_val(queue, callee);
            }
        }
        uint32_t pointer = graph_pointer_node(graph);
        if (i + 1 == queue->len && pointer_caller != NO_PIECE &&
            walk->parent[pointer] == NO_PIECE) {
            walk->parent[pointer] = pointer_caller;
            g_array_append_val(queue, pointer);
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

static void run_episode(Walk *walk, uint32_t goal)
{
    uint32_t path[LONGEST_PATH];
    unsigned length = 0;
    for (uint32_t node = goal; length < LONGEST_PATH && node != NO_PIECE;) {
        path[length++] = node;
        node = walk->parent[node] == node ? NO_PIECE : walk->parent[node];
    }
    for (unsigned i = length; i-- > 0;) {
        touch(walk, path[i]);
        walk->calls_left = CALLS_PER_STOP;
        make_calls(walk, path[i], i == 0 ? 0 : 1, i > 0);
    }
    for (unsigned i = 1; i < length; i++)
        touch(walk, path[i]);
}

GArray *guess_trace(const Usage *usage)
{
    g_autoptr(GPtrArray) calls = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autofree uint32_t *parent = g_new(uint32_t, usage->graph->callees->len);
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    Walk walk = {
        usage, usage->graph, calls, parent, random, g_array_new(FALSE, FALSE, sizeof(uint32_t)), 0};
    find_calls(&walk);
    find_paths(&walk);

    g_autofree uint32_t *goals = g_memdup2(usage->piece, usage->count * sizeof *goals);
    for (uint32_t done = 0; usage->count > 0 && done < LEAST_EPISODES; done += usage->count) {
        for (uint32_t i = 0; i < usage->count; i++) {
            uint32_t other = (uint32_t)g_rand_int_range(random, (int)i, (int)usage->count);
            uint32_t goal = goals[other];
            goals[other] = goals[i];
            goals[i] = goal;
            run_episode(&walk, goal);
        }
    }
    return walk.trace;
}
