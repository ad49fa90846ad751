/* A listed model's steps as lists of successors, and as a symbolic model whose Boolean variable i
 * is bit i of a state's index, counted from the top. */
#include "base/bits.h"
#include "base/call.h"
#include "base/limits.h"
#include "base/progress.h"
#include "check/temporal/product.h"
#include "model/listed/listed.h"
#include "model/symbolic/diagram.h"
#include "model/symbolic/symbolic.h"

/* Closures and classes store no pairs, so the engine is asked, in a call that frees its sets. */
static gmc_status add_image(gmc_model *model, uint32_t state, pool *p, index_vec *targets) {
    BEGIN_CALL_ON(model);
    gmc_set *from = sets_empty_listed(model);
    bits_add(from->bits, state);
    gmc_set *image = evaluate(model, successors(expr_given(from)), NULL);
    FOR_EACH_BIT (target, image->bits, model->listed->state_count)
        vec_push(p, targets, (uint32_t)target);
    return END_CALL();
}

adjacency successor_lists(gmc_model *model) {
    gmc_context *ctx = context_of(model);
    pool *p = scratch(ctx);
    const listed *l = model->listed;
    uint32_t *offsets = NEW_ARRAY(p, uint32_t, (size_t)l->state_count + 1);
    uint32_t *last_source = NEW_ARRAY(p, uint32_t, l->state_count);
    index_vec targets = {0};
    for (uint32_t state = 0; state < l->state_count; state++) {
        uint32_t first = l->forward.offsets[state], end = l->forward.offsets[state + 1];
        spend(ctx, end - first + 1);
        if (model->unplain_relations.count) {
            if (add_image(model, state, p, &targets) != GMC_OK)
                raise_again(ctx);
            first = end;
        }
        for (uint32_t edge = first; edge < end; edge++) {
            uint32_t target = l->forward.targets[edge];
            if (target < l->state_count && last_source[target] != state + 1) {
                last_source[target] = state + 1;
                vec_push(p, &targets, target);
            }
        }
        if (targets.count > MAX_EDGES)
            raise_error(ctx, GMC_ERROR_LIMIT, "LTL can list at most %u steps", MAX_EDGES);
        offsets[state + 1] = (uint32_t)targets.count;
    }
    return (adjacency){.offsets = offsets, .targets = targets.at};
}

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
    adjacency edges = successor_lists(listed_model);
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
