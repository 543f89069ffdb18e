// Numbers the groups and units that the source declares, and checks that they can move.

#include "graph/scan.h"

#include <string.h>

typedef struct {
    uint32_t group;
    uint32_t first_routine[LAST_CC65_OVERLAY + 1]; // + 1, by the digit of OVERLAYn
} Cc65Overlays;

static void number_cc65_overlay(Graph *graph, uint32_t index, Cc65Overlays *overlays)
{
    Piece *piece = graph_piece(graph, index);
    uint32_t *first = &overlays->first_routine[segment_cc65_overlay(piece->segment)];
    if (overlays->group == 0)
        overlays->group = ++graph->declared_groups;
    if (*first == 0)
        *first = index + 1;
    piece->declared_group = overlays->group;
    piece->declared_unit = *first;
}

// Data in OVERLAYn goes with that overlay's code, unless it must be there when the code is not.
static void attach_cc65_data(Graph *graph, const Cc65Overlays *overlays)
{
    for (uint32_t i = 0; i < graph->pieces->len; i++) {
        Piece *piece = graph_piece(graph, i);
        uint32_t first = overlays->first_routine[segment_cc65_overlay(piece->segment)];
        if (piece->live && piece->kind == PIECE_DATA && first && !piece->written &&
            piece->alignment == 1)
            piece->owner = first - 1;
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t i = 0; i < graph->references->len; i++) {
            const Reference *reference = graph_reference(graph, i);
            const Piece *from = graph_piece(graph, reference->from);
            if (!from->live || reference->target == NO_PIECE)
                continue;
            Piece *data = graph_piece(graph, reference->target);
            if (data->owner != NO_PIECE && from->owner != data->owner &&
                from->declared_unit != data->owner + 1) {
                data->owner = NO_PIECE;
                changed = true;
            }
        }
    }
}

static void check_movable(const Piece *piece, Diagnostics *diag)
{
    g_autofree char *description = piece_describe(piece);
    if (piece->pinned) {
        diag_error(diag, "%s, %s bytes, is declared as an overlay but cannot move: %s", description,
                   grouped(piece->size).text, piece->pinned);
        diag_note(diag, "put it outside the overlay; data goes in RODATA, DATA or BSS");
    }
}

static void check_variables(const Builder *builder, Diagnostics *diag)
{
    const Graph *graph = builder->graph;
    uint32_t warned = NO_PIECE;
    for (uint32_t i = 0; i < graph->references->len; i++) {
        const Reference *reference = graph_reference(graph, i);
        if (reference->kind != REFERENCE_WRITE || reference->target == NO_PIECE ||
            reference->target == warned)
            continue;
        const Piece *piece = graph_piece(graph, reference->target);
        int64_t byte = (int64_t)piece->offset + reference->offset + reference->addend;
        if (!piece->declared_group || piece->pinned ||
            (scan_marks(builder_piece_scan(builder, piece), byte) & MARK_IN_CODE))
            continue;
        g_autofree char *description = piece_describe(piece);
        diag_warning(diag, "%s keeps a variable in its overlay, where every load resets it",
                     description);
        diag_note(diag, "put the variable in DATA or BSS");
        warned = reference->target;
    }
}

static uint64_t ending_number(const char *segment)
{
    size_t length = strlen(segment);
    while (length > 0 && g_ascii_isdigit(segment[length - 1]))
        length--;
    return g_ascii_strtoull(segment + length, NULL, 10);
}

// A prototype can put a later block's section first, but OVERLAY_BEGIN numbers the segments.
static int compare_source_order(gconstpointer a, gconstpointer b, gpointer graph)
{
    const Piece *first = graph_piece(graph, *(const uint32_t *)a);
    const Piece *second = graph_piece(graph, *(const uint32_t *)b);
    if (first->module != second->module)
        return first->module->index < second->module->index ? -1 : 1;
    uint64_t first_number = ending_number(first->segment);
    uint64_t second_number = ending_number(second->segment);
    return (first_number > second_number) - (first_number < second_number);
}

static void list_declared_routines(Graph *graph)
{
    GArray *routines = graph->declared;
    for (uint32_t i = 0; i < graph->pieces->len; i++) {
        const Piece *piece = graph_piece(graph, i);
        if (piece->live && piece->kind == PIECE_CODE && piece_is_declared(piece))
            g_array_append_val(routines, i);
    }
    g_array_sort_with_data(routines, compare_source_order, graph);
}

bool settle_declared(Builder *builder, Diagnostics *diag)
{
    Graph *graph = builder->graph;
    unsigned errors = diag->errors;
    Cc65Overlays overlays = {0};
    const Scan *block = NULL;
    uint32_t block_group = 0;
    list_declared_routines(graph);
    for (uint32_t place = 0; place < graph->declared->len; place++) {
        uint32_t i = g_array_index(graph->declared, uint32_t, place);
        Piece *piece = graph_piece(graph, i);
        if (segment_cc65_overlay(piece->segment)) {
            number_cc65_overlay(graph, i, &overlays);
        } else {
            if (block != builder_piece_scan(builder, piece))
                block_group = ++graph->declared_groups;
            block = builder_piece_scan(builder, piece);
            piece->declared_group = block_group;
            piece->declared_unit = i + 1;
        }
        check_movable(piece, diag);
    }
    attach_cc65_data(graph, &overlays);
    check_variables(builder, diag);
    return diag->errors == errors;
}
