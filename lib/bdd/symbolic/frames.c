#include "bdd/symbolic/events.h"

#include "base/progress.h"

uint32_t frame_bit(const circuit *c, wire w) {
    gate g = gate_of(c, w);
    if (g.kind != GATE_XOR || !wire_is_negated(w) || g.uses != (USES_STATE | USES_NEXT))
        return NO_INDEX;
    gate a = gate_of(c, g.in[0]), b = gate_of(c, g.in[1]);
    return a.kind == GATE_LEAF && b.kind == GATE_LEAF && a.in[0] == b.in[0] ? a.in[0] : NO_INDEX;
}

/* An estimate, for each sign of each gate of a cone, of how many bits it keeps fixed in a typical
 * one of its cases, and of how many cases it has. */
typedef struct keeping {
    float bits, cases;
} keeping;

static keeping keeping_of(const circuit *c, const keeping *known, wire w) {
    return known[2 * circuit_note(c, w) + (w & 1)];
}

static keeping either(keeping a, keeping b) {
    enum { MAX_CASES = 1000000 };
    float cases = a.cases + b.cases;
    return (keeping){(a.bits * a.cases + b.bits * b.cases) / cases,
                     cases < MAX_CASES ? cases : MAX_CASES};
}

static keeping estimate(const circuit *c, const keeping *known, wire w, float most) {
    gate g = gate_of(c, w);
    wire sign = w & 1;
    if (!(g.uses & USES_NEXT) || g.kind == GATE_LEAF || g.kind == GATE_XOR)
        return (keeping){frame_bit(c, w) != NO_INDEX, 1};
    if (g.kind == GATE_IF)
        return either(keeping_of(c, known, g.in[1] ^ sign), keeping_of(c, known, g.in[2] ^ sign));
    keeping a = keeping_of(c, known, g.in[0] ^ sign), b = keeping_of(c, known, g.in[1] ^ sign);
    return sign ? either(a, b) : (keeping){a.bits + b.bits < most ? a.bits + b.bits : most, 1};
}

/* Takes apart ORs, and if-then-elses between conditions on next values. */
static void add_disjuncts(circuit *c, wire w, pool *p, wire_vec *disjuncts) {
    enum { MAX_GUARDED_CASES = 4096 };
    wire_vec pending = {0}, negated = {0};
    size_t cases = 0;
    vec_push(p, &pending, WIRE_TRUE);
    vec_push(p, &pending, w);
    while (pending.count) {
        negated.count = 0;
        circuit_conjuncts(c, wire_not(vec_pop(&pending)), p, &negated);
        wire guard = vec_pop(&pending);
        for (size_t i = 0; i < negated.count; i++) {
            wire disjunct = wire_not(negated.at[i]);
            gate g = gate_of(c, disjunct);
            if (g.kind != GATE_IF || !(g.uses & USES_NEXT) || cases++ > MAX_GUARDED_CASES) {
                vec_push(p, disjuncts, wire_and(c, guard, disjunct));
                continue;
            }
            for (unsigned side = 0; side < 2; side++) {
                vec_push(p, &pending, wire_and(c, guard, g.in[0] ^ side));
                vec_push(p, &pending, g.in[1 + side] ^ (disjunct & 1));
            }
        }
    }
}

uint32_t find_disjunction(circuit *c, const wire_vec *conjuncts, size_t changed, pool *p,
                          wire_vec *disjuncts) {
    wire_vec cone = {0};
    circuit_begin_pass(c);
    for (size_t i = 0; i < conjuncts->count; i++)
        circuit_cone(c, conjuncts->at[i], p, &cone);
    keeping *known = NEW_ARRAY(p, keeping, 2 * cone.count);
    for (size_t i = 0; i < 2 * cone.count; i++)
        known[i] = estimate(c, known, cone.at[i / 2] + i % 2, (float)changed);
    uint32_t best = NO_INDEX;
    float most = (float)changed * 0.3F;
    for (uint32_t i = 0; i < conjuncts->count; i++) {
        keeping k = keeping_of(c, known, conjuncts->at[i]);
        if (k.bits > most) {
            most = k.bits;
            best = i;
        }
    }
    if (best != NO_INDEX)
        add_disjuncts(c, conjuncts->at[best], p, disjuncts);
    return best;
}

static bool changes_many(symbolic *s, wire w, pool *p) {
    enum { FEW_VARIABLES = 4 };
    wire_vec leaves = leaves_under(s->gates, &w, 1, p);
    index_vec changed = {0};
    for (size_t i = 0; i < leaves.count; i++)
        if (gate_of(s->gates, leaves.at[i]).uses == USES_NEXT)
            vec_push(p, &changed, s->owners.at[gate_of(s->gates, leaves.at[i]).in[0]]);
    return indices_sort_unique(changed.at, changed.count) > FEW_VARIABLES;
}

/* Moves the disjuncts of `w` that mention no next value to `*unless`, and gives the others. */
static wire strip_guard(circuit *c, wire w, pool *p, wire *unless) {
    wire_vec negated = {0};
    wire body = WIRE_FALSE;
    circuit_conjuncts(c, wire_not(w), p, &negated);
    for (size_t i = 0; i < negated.count; i++) {
        wire *side = gate_of(c, negated.at[i]).uses & USES_NEXT ? &body : unless;
        *side = wire_or(c, *side, wire_not(negated.at[i]));
    }
    return body;
}

void distribute_guards(symbolic *s, wire w, pool *p, wire_vec *conjuncts) {
    enum { MAX_DISTRIBUTIONS = 4096 };
    circuit *c = s->gates;
    wire_vec pending = {0}, parts = {0};
    vec_push(p, &pending, WIRE_FALSE);
    vec_push(p, &pending, w);
    for (size_t done = 0; pending.count;) {
        wire whole = vec_pop(&pending), outer = vec_pop(&pending), unless = outer;
        wire body = strip_guard(c, whole, p, &unless);
        gate g = gate_of(c, body);
        bool is_choice = g.kind == GATE_IF && !(gate_of(c, g.in[0]).uses & USES_NEXT);
        bool is_conjunction = g.kind == GATE_AND && !wire_is_negated(body);
        if (!(is_choice || is_conjunction) || done++ > MAX_DISTRIBUTIONS ||
            !changes_many(s, body, p)) {
            vec_push(p, conjuncts, wire_or(c, outer, whole));
            continue;
        }
        parts.count = 0;
        if (is_conjunction)
            circuit_conjuncts(c, body, p, &parts);
        for (unsigned side = 0; is_choice && side < 2; side++)
            vec_push(p, &parts, wire_or(c, g.in[0] ^ !side, g.in[1 + side] ^ (body & 1)));
        for (size_t i = parts.count; i-- > 0;) {
            vec_push(p, &pending, unless);
            vec_push(p, &pending, parts.at[i]);
        }
    }
}
