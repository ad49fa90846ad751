/* The search as a circuit for the SAT solver. Its size is polynomial where that of BDDs is not: for
 * deep formulas, ternary relations, and conditions that tie relations together. */
#include "explore/search/gate_engine.h"

#include "base/bits.h"
#include "base/call.h"
#include "model/listed/listed.h"

typedef struct thinning {
    gate_engine g;
    const unknown_vec *unknowns;
    wire goal;
    uint64_t *is_true; /* the unknowns of the last solution */
} thinning;

static bool find_solution(thinning *t, wire goal) {
    pool *p = t->g.v.memory;
    wire_vec leaves = {0};
    if (!circuit_satisfiable(t->g.gates, goal, p, &leaves))
        return false;
    t->is_true = bits_new(p, t->unknowns->count);
    for (size_t i = 0; i < leaves.count; i++)
        bits_add(t->is_true, gate_of(t->g.gates, leaves.at[i]).in[0]);
    return true;
}

/* Makes false as many as it can of the letters, or of the edges, in a range of the unknowns. */
static void thin_out(thinning *t, bool of_letters, size_t first, size_t end) {
    wire none = WIRE_TRUE;
    bool has_some = false;
    for (size_t i = first; i < end; i++) {
        if (t->unknowns->at[i].is_letter != of_letters)
            continue;
        none = wire_and(t->g.gates, none, wire_not(unknown_wire(&t->g, i)));
        has_some |= bits_has(t->is_true, i);
    }
    wire stricter = wire_and(t->g.gates, t->goal, none);
    if (!has_some || find_solution(t, stricter)) {
        t->goal = stricter;
    } else if (end - first > 1) {
        thin_out(t, of_letters, first + (end - first) / 2, end);
        thin_out(t, of_letters, first, first + (end - first) / 2);
    }
}

static wire meets_constraints(gate_engine *g, const plan *p) {
    wire allowed = WIRE_TRUE;
    for (uint32_t i = 0; i < p->constraints->count; i++)
        for (uint32_t x = 0; x < g->size; x++)
            allowed = wire_and(g->gates, allowed,
                               wire_not(gate_engine_holds(g, p->constraints->operands[i], x)));
    return allowed;
}

/* The same unknown, after `element` and the next one have changed names. */
static wire swapped_wire(gate_engine *g, unknown u, uint32_t element) {
    uint32_t arity = u.is_letter ? 1 : g->v.model->relation_infos.at[u.name].arity;
    uint32_t cell = 0;
    for (uint32_t weight = 1; arity--; weight *= g->size, u.cell /= g->size) {
        uint32_t x = u.cell % g->size;
        cell += weight * (x == element ? x + 1 : x == element + 1 ? element : x);
    }
    return gate_engine_leaf(g, u.is_letter, u.name, cell);
}

/* No exchange of two neighbours of one sort, the first state aside, makes the unknowns greater in
 * the lexical order. The greatest of each candidate's renamings is like that. */
static wire is_representative(gate_engine *g, const plan *p) {
    wire all = WIRE_TRUE;
    for (uint32_t element = 1; !p->q->frame && element + 1 < g->size; element++) {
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

solution solve_by_gates(const plan *p) {
    gmc_context *ctx = p->q->ctx;
    thinning t = {.unknowns = &p->unknowns};
    gate_engine_init(&t.g, p, pool_child(scratch(ctx)));
    circuit *gates = t.g.gates;
    wire allowed = meets_constraints(&t.g, p), has_judged = WIRE_FALSE, has_wanted = WIRE_FALSE;
    for (uint32_t x = 0; x < (p->q->frame ? t.g.size : 1); x++) {
        wire is_judged = gate_engine_holds(&t.g, p->judged, x), is_wanted = WIRE_FALSE;
        for (size_t i = 0; i < p->q->count; i++)
            is_wanted = wire_xor(gates, is_wanted, gate_engine_holds(&t.g, p->failures[i], x));
        has_judged = wire_or(gates, has_judged, is_judged);
        has_wanted = wire_or(gates, has_wanted, wire_and(gates, is_judged, is_wanted));
    }
    t.goal = wire_and(gates, wire_and(gates, allowed, has_wanted), t.g.lemmas);
    if (!find_solution(&t, wire_and(gates, t.goal, is_representative(&t.g, p))))
        return (solution){.is_vacuous = !find_solution(&t, wire_and(gates, allowed, has_judged))};
    thin_out(&t, false, 0, p->unknowns.count);
    thin_out(&t, true, 0, p->unknowns.count);
    solution found = {.is_found = true};
    FOR_EACH_BIT (i, t.is_true, p->unknowns.count)
        vec_push(scratch(ctx), &found.chosen, p->unknowns.at[i]);
    return found;
}
