/* A listed model as a symbolic one whose Boolean variable i is bit i of a state's index, counted
 * from the top. */
#include "base/bits.h"
#include "base/call.h"
#include "base/progress.h"
#include "check/temporal/product.h"
#include "model/listed/listed.h"
#include "model/symbolic/diagram.h"
#include "model/symbolic/symbolic.h"

static wire state_wire(symbolic *s, size_t state) {
    wire all = WIRE_TRUE;
    spend(s->ctx, s->variables.count);
    for (size_t i = s->variables.count; i-- > 0; state /= 2)
        all = wire_and(s->gates, term_wire(s, s->variables.at[i].value) ^ !(state & 1), all);
    return all;
}

uint32_t encoding_wire(gmc_model *encoding, const gmc_set *listed_set) {
    symbolic *s = encoding->symbolic;
    wire some = WIRE_FALSE;
    FOR_EACH_BIT (state, listed_set->bits, listed_set->model->listed->state_count)
        some = wire_or(s->gates, some, state_wire(s, state));
    return some;
}

gmc_model *encoding_new(gmc_model *listed_model) {
    symbolic *s = symbolic_new(context_of(listed_model));
    uint32_t states = listed_model->listed->state_count;
    for (uint64_t codes = 1; codes < states; codes *= 2)
        symbolic_add_boolean(s, pool_format(scratch(s->ctx), "bit %zu", s->variables.count),
                             GMC_VARIABLE_STATE);
    adjacency edges = successor_lists(listed_model, scratch(s->ctx));
    wire domain = WIRE_FALSE, steps = WIRE_FALSE;
    for (uint32_t state = 0; state < states; state++) {
        wire here = state_wire(s, state), there = WIRE_FALSE;
        for (uint32_t edge = edges.offsets[state]; edge < edges.offsets[state + 1]; edge++)
            there = wire_or(s->gates, there, state_wire(s, edges.targets[edge]));
        there = term_wire(s, term_unary(s, GMC_TERM_NEXT, term_of_wire(s, there)));
        domain = wire_or(s->gates, domain, here);
        steps = wire_or(s->gates, steps, wire_and(s->gates, here, there));
    }
    symbolic_add_domain(s, term_of_wire(s, domain));
    symbolic_add_constraint(s, symbolic_relation_named(s, "step"), term_of_wire(s, steps));
    return symbolic_finish(s);
}

gmc_set *encoding_decode(gmc_model *listed_model, const gmc_set *encoded) {
    const symbolic *s = encoded->model->symbolic;
    gmc_set *set = sets_empty_listed(listed_model);
    diagram_walk *walk = diagram_walk_new(scratch(s->ctx), encoded);
    for (const uint64_t *bits; (bits = diagram_walk_next_bits(walk));) {
        size_t state = 0;
        for (size_t i = 0; i < s->variables.count; i++)
            state = state * 2 + bits_has(bits, s->variables.at[i].first_bit);
        bits_add(set->bits, state);
    }
    return set;
}
