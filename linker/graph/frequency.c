// Guesses how often each reference is executed, from the loops around it and the branches over it.

#include "graph/instruction.h"

enum {
    TURNS_OF_A_LOOP = 4,
    DEEPEST_LOOP = 3,
    ROUNDS_FOR_CYCLES = 3,
};

#define CHANCE_OF_FAILURE 1e-12F

// Changes in depth at each byte of a piece.
typedef struct {
    const Piece *piece;
    int *conditions;
    uint32_t *loop_ends; // by the loop's first byte
} Shape;

static void note_transfer(Shape *shape, uint32_t from, int64_t to)
{
    if (to < 0)
        return;
    to = MIN(to, shape->piece->size);
    if (to <= from) {
        shape->loop_ends[to] = MAX(shape->loop_ends[to], from + 1);
    } else {
        shape->conditions[from + 1]++;
        shape->conditions[to]--;
    }
}

static void shape_code(const Scan *scan, Shape *shape)
{
    const Piece *piece = shape->piece;
    for (uint32_t offset = 0; offset < piece->size; offset++) {
        Instruction instruction;
        if (!(scan->marks[piece->offset + offset] & MARK_INSTRUCTION) ||
            !instruction_decode(scan, piece->offset + offset, &instruction))
            continue;
        uint32_t last_byte = MIN(offset + instruction.length, piece->size) - 1;
        if (instruction.has_target && instruction.opcode != OPCODE_JSR)
            note_transfer(shape, last_byte, (int64_t)instruction.target - piece->offset);
    }
}

static void guess_piece(const Builder *builder, uint32_t index)
{
    const Graph *graph = builder->graph;
    // Its loops pass through all the parts of a function.
    Piece whole = *graph_piece(graph, index);
    for (uint32_t i = index + 1; i < graph->pieces->len && graph_piece(graph, i)->part > 0; i++) {
        whole.size += graph_piece(graph, i)->size;
        whole.reference_count += graph_piece(graph, i)->reference_count;
    }
    const Piece *piece = &whole;
    g_autofree int *conditions = g_new0(int, piece->size + 1);
    g_autofree int *loops = g_new0(int, piece->size + 1);
    g_autofree uint32_t *loop_ends = g_new0(uint32_t, piece->size + 1);
    Shape shape = {piece, conditions, loop_ends};
    shape_code(builder_piece_scan(builder, piece), &shape);
    for (uint32_t i = 0; piece->kind == PIECE_INTERPRETED && i < piece->reference_count; i++) {
        const Reference *reference = graph_reference(graph, piece->first_reference + i);
        if (reference->target == index)
            note_transfer(&shape, reference->site, reference->offset);
    }
    for (uint32_t offset = 0; offset < piece->size; offset++) {
        if (loop_ends[offset]) {
            loops[offset]++;
            loops[loop_ends[offset]]--;
        }
        loops[offset + 1] += loops[offset];
        conditions[offset + 1] += conditions[offset];
    }
    for (uint32_t i = 0; i < piece->reference_count; i++) {
        Reference *reference = graph_reference(graph, piece->first_reference + i);
        uint32_t site =
            graph_piece(graph, reference->from)->offset - piece->offset + reference->site;
        // Not a half for each: every case of a switch is passed over by the tests for later ones.
        reference->frequency = 1.0F / (float)(1 + conditions[site]);
        reference->always = conditions[site] == 0;
        reference->in_loop = loops[site] > 0;
        for (int depth = MIN(loops[site], DEEPEST_LOOP); depth > 0; depth--)
            reference->frequency *= TURNS_OF_A_LOOP;
    }
}

// A routine that always ends in exit or longjmp reports an error, and is seldom called.
static void discount_failures(const Graph *graph)
{
    g_autofree bool *fails = g_new0(bool, graph->callees->len);
    for (int round = 0; round < ROUNDS_FOR_CYCLES; round++) {
        for (uint32_t i = 0; i < graph->call_order->len; i++) {
            uint32_t node = g_array_index(graph->call_order, uint32_t, i);
            const Piece *piece =
                node == graph_pointer_node(graph) ? NULL : graph_piece(graph, node);
            for (uint32_t j = 0; piece && piece->compiled && j < piece->reference_count; j++) {
                const Reference *reference = graph_reference(graph, piece->first_reference + j);
                fails[node] |= reference_enters(reference) && reference->always &&
                               (reference->no_return || fails[reference->target]);
            }
        }
    }
    for (uint32_t i = 0; i < graph->references->len; i++) {
        Reference *reference = graph_reference(graph, i);
        if (reference_enters(reference) && fails[reference->target] && !reference->always &&
            !fails[reference->from])
            reference->frequency *= CHANCE_OF_FAILURE;
    }
}

void guess_frequencies(Builder *builder)
{
    for (uint32_t i = 0; i < builder->graph->pieces->len; i++) {
        const Piece *piece = graph_piece(builder->graph, i);
        if (piece->live && piece->kind != PIECE_DATA && piece->part == 0)
            guess_piece(builder, i);
    }
    discount_failures(builder->graph);
}
