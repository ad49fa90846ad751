/* A suspect is the wire which says that a formula fails at one state of a frame. Each is a question
 * of its own, and they are asked in an order in which the answers help each other. */
#include "explore/search/gates/engine.h"

#include "base/progress.h"
#include "model/listed/adjacency.h"
#include "model/symbolic/solver.h"

enum { CONJUNCT_DEPTH = 4, MAX_SHARED = 4, SHARERS = 8 };
enum { STEPS_PER_GATE = 16 };                    /* of one turn */
enum { SMALL_TREE = 4000, BATCH_TREES = 40000 }; /* in gates, counted as if none were shared */

typedef struct suspect {
    uint32_t height;
    /* The conjuncts that it has in common with many others, the commonest first, and then itself.
     */
    wire assumed[MAX_SHARED + 1];
    uint32_t shared;
} suspect;

typedef VEC(suspect) suspect_vec;

typedef struct inquiry {
    circuit *gates;
    pool *memory;
    uint32_t *heights, *tree_sizes; /* of each gate; a size stops growing past SMALL_TREE */
    pool *witness_memory;
    wire_vec *witness; /* of the last suspect that could be true */
    uint32_t *sharers; /* of each wire */
} inquiry;

static void measure_gates(inquiry *q) {
    size_t count = q->gates->gates.count;
    q->heights = NEW_ARRAY(q->memory, uint32_t, count);
    q->tree_sizes = NEW_ARRAY(q->memory, uint32_t, count);
    for (size_t i = 0; i < count; i++) {
        gate g = q->gates->gates.at[i];
        uint32_t size = 1;
        spend(q->memory->ctx, 2);
        for (unsigned k = 0; k < gate_arity(g); k++) {
            size += q->tree_sizes[g.in[k] / 2];
            if (q->heights[i] <= q->heights[g.in[k] / 2])
                q->heights[i] = q->heights[g.in[k] / 2] + 1;
        }
        q->tree_sizes[i] = size < SMALL_TREE ? size : SMALL_TREE;
    }
}

static bool is_conjunction(const inquiry *q, wire w) {
    return !wire_is_negated(w) && gate_of(q->gates, w).kind == GATE_AND;
}

static void count_sharer(inquiry *q, wire w, int depth) {
    spend(q->memory->ctx, 1);
    q->sharers[w]++;
    for (int i = 0; i < 2 && depth && is_conjunction(q, w); i++)
        count_sharer(q, gate_of(q->gates, w).in[i], depth - 1);
}

static void find_shared(const inquiry *q, suspect *s, wire w, int depth) {
    spend(q->memory->ctx, 1);
    if (q->sharers[w] >= SHARERS && s->shared < MAX_SHARED) {
        uint32_t place = s->shared++;
        for (; place && q->sharers[s->assumed[place - 1]] < q->sharers[w]; place--)
            s->assumed[place] = s->assumed[place - 1];
        s->assumed[place] = w;
        return;
    }
    for (int i = 0; i < 2 && depth && is_conjunction(q, w); i++)
        find_shared(q, s, gate_of(q->gates, w).in[i], depth - 1);
}

/* A stable sort by one word of each, which is below `bound`. */
static void sort_by(const inquiry *q, suspect_vec *all, const uint32_t *first_key, size_t bound) {
    enum { STRIDE = sizeof(suspect) / sizeof(uint32_t) };
    gmc_context *ctx = q->memory->ctx;
    uint32_t *cursors = row_cursors_new(q->memory, (uint32_t)bound);
    row_cursors_count(ctx, cursors, first_key, all->count, STRIDE);
    row_cursors_start(ctx, cursors, (uint32_t)bound);
    suspect_vec sorted = {0};
    vec_reserve(q->memory, &sorted, all->count);
    for (; sorted.count < all->count; sorted.count++, spend(ctx, 2))
        sorted.at[cursors[first_key[sorted.count * STRIDE] + 1]++] = all->at[sorted.count];
    vec_release(q->memory, all);
    *all = sorted;
}

static wire wire_of(const suspect *s) {
    return s->assumed[s->shared];
}

/* To assume a conjunct apart is to follow it to the end, which pays only for a long run. */
static void unshare_short_runs(const inquiry *q, suspect_vec *all) {
    for (size_t first = 0, end = 0; first < all->count; first = end) {
        for (; end < all->count && *all->at[end].assumed == *all->at[first].assumed; end++)
            spend(q->memory->ctx, 1);
        for (size_t i = first; i < end && end - first < SHARERS; i++)
            all->at[i] = (suspect){.assumed = {wire_of(&all->at[i])}};
    }
}

/* Low ones come first, since what is learnt at a state settles much at those that see it. Among
 * equals, those with a common conjunct stand together, since what follows from it is then kept. */
static suspect_vec line_up(inquiry *q, const wire_vec *wires) {
    suspect_vec all = {0};
    q->sharers = NEW_ARRAY(q->memory, uint32_t, 2 * q->gates->gates.count);
    for (size_t i = 0; i < wires->count; i++)
        count_sharer(q, wires->at[i], CONJUNCT_DEPTH);
    for (size_t i = 0; i < wires->count; i++) {
        suspect s = {.height = q->heights[wires->at[i] / 2]};
        find_shared(q, &s, wires->at[i], CONJUNCT_DEPTH);
        s.assumed[s.shared] = wires->at[i];
        vec_push(q->memory, &all, s);
    }
    sort_by(q, &all, all.at->assumed, 2 * q->gates->gates.count);
    sort_by(q, &all, &all.at->height, q->gates->gates.count);
    unshare_short_runs(q, &all);
    return all;
}

/* The first that can be true along with `given`, or `count`. A conjunct that is assumed apart is
 * followed anew whenever the solver learns something without it, so both ways take turns. */
static size_t question_batch(const inquiry *q, wire given, const suspect *batch, size_t count) {
    pool *p = pool_child(q->memory);
    wire *wires = NEW_ARRAY(p, wire, count);
    for (size_t i = 0; i < count; i++)
        wires[i] = wire_of(&batch[i]);
    solver *s = solver_new(q->gates, given, wires, count, p);
    size_t cleared = 0;
    for (uint64_t start = steps_spent(p->ctx); cleared < count; cleared++) {
        uint64_t turn = (steps_spent(p->ctx) - start) / (STEPS_PER_GATE * q->gates->gates.count);
        uint32_t apart = turn % 2 ? 0 : batch[cleared].shared;
        if (solver_solve(s, batch[cleared].assumed + batch[cleared].shared - apart, apart + 1))
            break;
        solver_hint(s, wire_not(wires[cleared]));
    }
    if (cleared < count) {
        q->witness->count = 0;
        solver_witness(s, q->witness_memory, q->witness);
    }
    pool_destroy(p);
    return cleared;
}

static uint32_t tree_size(const inquiry *q, const suspect *s) {
    return q->tree_sizes[wire_of(s) / 2];
}

/* Small ones at the front are tried in batches, whose solvers stay in the cache, and under any
 * valuation. It gives the number that are cleared, and sets `*is_stuck` if the next one is not. */
static size_t clear_small(const inquiry *q, const suspect_vec *all, bool *is_stuck) {
    size_t cleared = 0;
    while (!*is_stuck && cleared < all->count && tree_size(q, &all->at[cleared]) < SMALL_TREE) {
        size_t end = cleared;
        for (size_t trees = 0;
             end < all->count && trees < BATCH_TREES && tree_size(q, &all->at[end]) < SMALL_TREE;)
            trees += tree_size(q, &all->at[end++]);
        cleared += question_batch(q, WIRE_TRUE, all->at + cleared, end - cleared);
        *is_stuck = cleared < end;
        progress_task(q->memory->ctx, "trying each state", cleared, all->count);
    }
    return cleared;
}

static wire culprit_among(inquiry *q, const wire_vec *wires, wire allowed, wire lemmas) {
    measure_gates(q);
    suspect_vec all = line_up(q, wires);
    bool is_stuck = false;
    size_t cleared = clear_small(q, &all, &is_stuck);
    if (cleared < all.count && (!is_stuck || allowed != WIRE_TRUE))
        cleared += question_batch(q, wire_and(q->gates, allowed, lemmas), all.at + cleared,
                                  all.count - cleared);
    return cleared < all.count ? wire_of(&all.at[cleared]) : WIRE_FALSE;
}

/* The cases of a disjunction, as of a box that fails, are suspects of their own, each once. */
static wire_vec cases_of(const inquiry *q, const wire_vec *suspects) {
    wire_vec denials = {0}, cases = {0};
    for (size_t i = 0; i < suspects->count; i++, spend(q->memory->ctx, 1))
        vec_push(q->memory, &denials, wire_not(suspects->at[i]));
    circuit_conjuncts_of(q->gates, denials.at, denials.count, q->memory, &cases);
    for (size_t i = 0; i < cases.count; i++)
        cases.at[i] = wire_not(cases.at[i]);
    return cases;
}

wire find_culprit(gate_engine *g, wire allowed, const wire_vec *suspects, wire_vec *witness) {
    inquiry q = {.gates = g->gates,
                 .memory = pool_child(g->v.memory),
                 .witness_memory = g->v.memory,
                 .witness = witness};
    wire_vec cases = cases_of(&q, suspects);
    wire culprit = WIRE_FALSE;
    for (size_t i = 0; i < cases.count; i++)
        culprit |= cases.at[i] == WIRE_TRUE;
    if (culprit)
        culprit = circuit_satisfiable(g->gates, allowed, g->v.memory, witness);
    else if (cases.count && allowed != WIRE_FALSE)
        culprit = culprit_among(&q, &cases, allowed, g->lemmas);
    pool_destroy(q.memory);
    return culprit;
}
