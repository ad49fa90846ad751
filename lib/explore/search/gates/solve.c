/* The search as a circuit for the SAT solver. Its size is polynomial where that of BDDs is not: for
 * large frames, deep formulas, ternary relations, and conditions that tie relations together. */
#include "explore/search/gates/engine.h"

#include "base/call.h"
#include "base/progress.h"

/* On a frame, the solver reads about so many gates to make the valuation sparse. */
enum { THINNING_GATES = 1000000 };
enum { MOST_INDUCTIONS = 8 };

typedef struct thinning {
    gate_engine g;
    const unknown_vec *unknowns;
    wire goal;
    uint64_t *is_true;  /* the leaves of the last solution */
    index_vec relevant; /* the unknowns that the goal reads */
    size_t tries;
} thinning;

/* It consumes `leaves`. */
static void keep_solution(thinning *t, wire_vec *leaves) {
    pool *p = t->g.v.memory;
    pool_release(p, t->is_true, bits_words(t->g.leaf_count) * sizeof *t->is_true);
    t->is_true = bits_new(p, t->g.leaf_count);
    for (size_t i = 0; i < leaves->count; i++, spend(p->ctx, 1))
        bits_add(t->is_true, gate_of(t->g.gates, leaves->at[i]).in[0]);
    vec_release(p, leaves);
}

static bool find_solution(thinning *t, wire goal) {
    wire_vec leaves = {0};
    if (!circuit_satisfiable(t->g.gates, goal, t->g.v.memory, &leaves))
        return false;
    keep_solution(t, &leaves);
    return true;
}

/* Makes false as many as it can of the letters, or of the edges, in a range of the relevant. */
static void thin_range(thinning *t, bool of_letters, size_t first, size_t end) {
    wire none = WIRE_TRUE;
    bool has_some = false;
    for (size_t i = first; i < end && t->tries; i++, spend(t->g.v.ctx, 1)) {
        uint32_t index = t->relevant.at[i];
        if (t->unknowns->at[index].is_letter != of_letters)
            continue;
        none = wire_and(t->g.gates, none, wire_not(unknown_wire(&t->g, index)));
        has_some |= bits_has(t->is_true, index);
    }
    t->tries -= has_some;
    wire stricter = wire_and(t->g.gates, t->goal, none);
    if (!has_some || find_solution(t, stricter)) {
        t->goal = stricter;
    } else if (end - first > 1) {
        thin_range(t, of_letters, first + (end - first) / 2, end);
        thin_range(t, of_letters, first, first + (end - first) / 2);
    }
}

static unknown_vec thinned_solution(thinning *t) {
    pool *p = t->g.v.memory;
    wire_vec cone = {0};
    circuit_begin_pass(t->g.gates);
    circuit_cone(t->g.gates, t->goal, p, &cone);
    for (uint32_t i = 0; i < t->unknowns->count; i++)
        if (circuit_has_note(t->g.gates, unknown_wire(&t->g, i)))
            vec_push(p, &t->relevant, i);
    t->tries = t->g.plan->q->frame ? THINNING_GATES / cone.count : SIZE_MAX;
    thin_range(t, false, 0, t->relevant.count);
    thin_range(t, true, 0, t->relevant.count);
    unknown_vec chosen = {0};
    for (size_t i = 0; i < t->relevant.count; i++)
        if (bits_has(t->is_true, t->relevant.at[i]))
            vec_push(scratch(p->ctx), &chosen, t->unknowns->at[t->relevant.at[i]]);
    return chosen;
}

static wire has_member(gate_engine *g, const set *elements) {
    wire some = WIRE_FALSE;
    for (uint32_t x = 0; x < g->size; x++)
        some = wire_or(g->gates, some, wire_at(elements, x));
    return some;
}

static wire meets_constraints(gate_engine *g, const plan *p) {
    wire is_broken = WIRE_FALSE;
    for (uint32_t i = 0; i < p->constraints->count; i++)
        is_broken = wire_or(g->gates, is_broken,
                            has_member(g, gate_engine_value(g, p->constraints->operands[i])));
    return wire_not(is_broken);
}

/* The same unknown, after `element` and the next one have changed names. */
static wire swapped_wire(gate_engine *g, unknown u, uint32_t element) {
    uint32_t arity = u.is_letter ? 1 : g->v.model->relation_infos.at[u.name].arity;
    uint32_t cell = 0;
    for (uint32_t weight = 1; arity--; weight *= g->size, u.cell /= g->size) {
        uint32_t x = u.cell % g->size;
        cell += weight * (x == element ? x + 1 : x == element + 1 ? element : x);
    }
    return leaf_of(g, (unknown){u.is_letter, u.name, cell});
}

/* No exchange of two neighbours of one sort, the first state aside, makes the unknowns greater in
 * the lexical order. The greatest of each candidate's renamings is like that. */
static wire is_representative(gate_engine *g, const plan *p) {
    wire all = WIRE_TRUE;
    for (uint32_t element = 1; element + 1 < g->size; element++) {
        if (element + 1 == p->blank->listed->state_count)
            continue;
        wire is_greatest = WIRE_TRUE;
        for (size_t i = p->unknowns.count; i-- > 0;) {
            wire own = unknown_wire(g, i), other = swapped_wire(g, p->unknowns.at[i], element);
            if (own < other) /* each exchanged pair counts where it first comes */
                is_greatest = wire_if(g->gates, wire_xor(g->gates, own, other), own, is_greatest);
        }
        all = wire_and(g->gates, all, is_greatest);
    }
    return all;
}

/* For each element, whether it is what the question seeks. */
static wire_vec suspects_of(gate_engine *g, const plan *p, const set *judged) {
    const set *first = gate_engine_value(g, p->failures[0]);
    const set *second = p->q->count == 2 ? gate_engine_value(g, p->failures[1]) : NULL;
    wire_vec suspects = {0};
    for (uint32_t x = 0; x < g->size; x++, spend(g->v.ctx, 1)) {
        wire differs = wire_xor(g->gates, wire_at(first, x), second ? wire_at(second, x) : 0);
        vec_push(g->v.memory, &suspects, wire_and(g->gates, wire_at(judged, x), differs));
    }
    return suspects;
}

/* Whether one of the suspects can be true along with `given`; then the goal is that it is. Unless
 * the frame is given, the first state stands for all. */
static bool find_suspect(thinning *t, wire given, const wire_vec *suspects) {
    gate_engine *g = &t->g;
    if (!g->plan->q->frame) {
        t->goal = wire_and(g->gates, given, wire_and(g->gates, *suspects->at, g->lemmas));
        return find_solution(t, wire_and(g->gates, t->goal, is_representative(g, g->plan)));
    }
    wire_vec leaves = {0};
    wire culprit = find_culprit(g, given, suspects, &leaves);
    t->goal = wire_and(g->gates, given, culprit);
    keep_solution(t, &leaves);
    return culprit != WIRE_FALSE;
}

/* `w` where `known` is true, simplified near its top. The solver would need a conflict for that. */
static wire assuming(circuit *gates, wire w, wire known, int depth) {
    gate top = gate_of(gates, w);
    if (w / 2 == known / 2 && known > WIRE_TRUE)
        return w == known;
    if (!depth || top.kind != GATE_AND)
        return w;
    wire first = assuming(gates, top.in[0], known, depth - 1);
    return wire_and(gates, first, assuming(gates, top.in[1], known, depth - 1)) ^ (w & 1);
}

static wire along_with(circuit *gates, wire w, wire known) {
    enum { DEPTH = 4 };
    return wire_and(gates, known, assuming(gates, w, known, DEPTH));
}

/* A guess may be too small a greatest fixpoint. But if that, with the suspects added, unfolds to
 * something that has the suspects, then by Park's induction the true one has them. The same goes
 * for the complement of a least one. */
static void try_induction(thinning *t, guessed_fixpoint f, wire given, wire_vec *suspects) {
    gate_engine *g = &t->g;
    wire *invariant = NEW_ARRAY(g->v.memory, wire, g->size);
    for (uint32_t x = 0; x < g->size; x++) {
        wire outside = wire_at(f.value, x) ^ !f.is_least;
        invariant[x] = along_with(g->gates, wire_not(suspects->at[x]), outside) ^ !f.is_least;
    }
    wire_vec escapes = unfolded_once(g, f, invariant);
    for (uint32_t x = 0; x < g->size; x++)
        escapes.at[x] = wire_and(g->gates, suspects->at[x], escapes.at[x] ^ !f.is_least);
    if (find_suspect(t, given, &escapes))
        return;
    for (uint32_t x = 0; x < g->size; x++)
        suspects->at[x] = along_with(g->gates, suspects->at[x], wire_at(f.value, x) ^ f.is_least);
}

solution solve_by_gates(const plan *p) {
    pool *memory = pool_child(scratch(p->q->ctx));
    thinning t = {.unknowns = &p->unknowns};
    gate_engine *g = &t.g;
    gate_engine_init(g, p, memory);
    wire allowed = meets_constraints(g, p);
    const set *judged = gate_engine_value(g, p->judged);
    g->method = p->method;
    wire_vec suspects = suspects_of(g, p, judged);
    wire given = wire_and(g->gates, allowed, g->provisos);
    solution found = {.is_rough = g->guessed.count || g->provisos != WIRE_TRUE,
                      .is_found = find_suspect(&t, given, &suspects)};
    for (size_t i = 0; found.is_found && i < g->guessed.count && i < MOST_INDUCTIONS; i++) {
        try_induction(&t, g->guessed.at[g->guessed.count - 1 - i], given, &suspects);
        found.is_found = find_suspect(&t, given, &suspects);
    }
    if (found.is_found)
        found.chosen = thinned_solution(&t);
    else
        found.is_vacuous = !find_solution(&t, wire_and(g->gates, allowed, has_member(g, judged)));
    pool_destroy(memory);
    return found;
}
