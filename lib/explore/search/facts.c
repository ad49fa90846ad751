/* A given frame as constant wires. Closures are spelled out here, which makes far smaller circuits
 * than the fixpoints that lowering would give. */
#include "explore/search/gate_engine.h"

#include "base/bits.h"
#include "base/progress.h"
#include "model/listed/listed.h"

/* Warshall's algorithm, on rows of bits. */
static void close_transitively(gmc_context *ctx, uint64_t *rows, uint32_t size) {
    size_t words = bits_words(size);
    for (uint32_t middle = 0; middle < size; middle++) {
        spend(ctx, size * words);
        for (uint64_t *row = rows; row < rows + size * words; row += words)
            for (size_t i = 0; i < words && bits_has(row, middle); i++)
                row[i] |= rows[middle * words + i];
    }
}

static void add_pairs(gate_engine *g, const gmc_model *frame, uint32_t name) {
    const adjacency *edges = &frame->listed->forward;
    const uint32_t *leaders = frame->listed->relations[name].leaders;
    unsigned closure = leaders ? CLOSE_ALL : frame->relation_infos.at[name].closure;
    size_t words = bits_words(g->size);
    uint64_t *rows = NEW_ARRAY(g->v.memory, uint64_t, g->size * words);
    for (uint32_t x = 0; x < g->size; x++) {
        spend(g->v.ctx, g->size + edges->offsets[x + 1] - edges->offsets[x]);
        if (closure & CLOSE_REFLEXIVE)
            bits_add(rows + x * words, x);
        for (uint32_t y = 0; leaders && y < g->size; y++)
            if (leaders[x] == leaders[y])
                bits_add(rows + x * words, y);
        for (uint32_t e = edges->offsets[x]; e < edges->offsets[x + 1]; e++) {
            if (adjacency_label(edges, e) != name)
                continue;
            bits_add(rows + x * words, edges->targets[e]);
            if (closure & CLOSE_SYMMETRIC)
                bits_add(rows + edges->targets[e] * words, x);
        }
    }
    if (closure & CLOSE_TRANSITIVE)
        close_transitively(g->v.ctx, rows, g->size);
    for (uint32_t x = 0; x < g->size; x++)
        FOR_EACH_BIT (y, rows + x * words, g->size)
            gate_engine_set_leaf(g, (unknown){false, name, x * g->size + (uint32_t)y}, WIRE_TRUE);
    pool_release(g->v.memory, rows, g->size * words * sizeof *rows);
}

static void add_tuples(gate_engine *g, const gmc_model *frame, uint32_t name) {
    const listed_relation *r = &frame->listed->relations[name];
    uint32_t arity = frame->relation_infos.at[name].arity;
    for (size_t row = 0; row < r->tuple_count; row++) {
        unknown fact = {false, name, 0};
        for (uint32_t i = 0; i < arity; i++)
            fact.cell = fact.cell * g->size + r->tuples[row * arity + i];
        gate_engine_set_leaf(g, fact, WIRE_TRUE);
    }
}

void gate_engine_add_facts(gate_engine *g, const question *q) {
    for (uint32_t name = 0; name < q->frame->relation_infos.count; name++)
        (q->frame->relation_infos.at[name].arity == 2 ? add_pairs : add_tuples)(g, q->frame, name);
    for (uint32_t name = 0; name < q->declared_letters; name++) {
        const index_vec *elements = &g->v.model->listed->letters[name];
        for (size_t i = 0; i < elements->count; i++)
            gate_engine_set_leaf(g, (unknown){true, name, elements->at[i]}, WIRE_TRUE);
    }
}

bool frame_suits_gates(const gmc_model *frame) {
    enum { MAX_CELLS = 1 << 21 };
    uint64_t size = frame->listed->element_count, total = size * size;
    for (size_t name = 0; name < frame->relation_infos.count; name++) {
        uint64_t cells = 1;
        for (uint32_t i = 0; i < frame->relation_infos.at[name].arity && cells <= MAX_CELLS; i++)
            cells *= size;
        total += cells;
    }
    return total <= MAX_CELLS;
}

void disregard_closures(gmc_model *blank) {
    const relation_info *infos = blank->relation_infos.at;
    blank->relation_infos.at =
        NEW_ARRAY(memory_of(blank), relation_info, blank->relation_infos.count);
    for (size_t i = 0; i < blank->relation_infos.count; i++)
        blank->relation_infos.at[i].arity = infos[i].arity;
    blank->unplain_relations.count = 0;
}
