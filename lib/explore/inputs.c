/* The inputs of a step, which no state shows: with both states put into the relation's gates, what
 * is left is a small problem for the SAT solver. */
#include "explore/world.h"

#include "base/bits.h"
#include "base/call.h"
#include "base/progress.h"
#include "model/symbolic/assignment.h"

bool world_has_inputs(const world *w) {
    const symbolic *s = w->model->symbolic;
    for (size_t i = 0; s && i < s->variables.count; i++)
        if (s->variables.at[i].role == GMC_VARIABLE_INPUT)
            return true;
    return false;
}

static void put_in_states(const world *w, uint32_t from, uint32_t to) {
    symbolic *s = w->model->symbolic;
    wire *leaves = NEW_ARRAY(scratch(w->ctx), wire, 2 * s->owners.count);
    spend(w->ctx, 4 * s->owners.count);
    for (uint32_t bit = 0; bit < s->owners.count; bit++)
        if (symbolic_owner(s, bit)->role != GMC_VARIABLE_INPUT) {
            leaves[bit] = symbolic_leaf(s, bit);
            leaves[s->owners.count + bit] = wire_next(s->gates, leaves[bit]);
        }
    circuit_begin_pass(s->gates);
    for (size_t i = 0; i < 2 * s->owners.count; i++)
        if (leaves[i])
            circuit_set_note(
                s->gates, leaves[i],
                world_has_bit(w, i < s->owners.count ? from : to, i % s->owners.count));
    pool_release(scratch(w->ctx), leaves, 2 * s->owners.count * sizeof *leaves);
}

static wire with_constraints(symbolic *s, wire so_far, const symbolic_relation *r) {
    for (size_t i = 0; r && i < r->constraints.count; i++)
        so_far = wire_and(s->gates, so_far,
                          circuit_substitute(s->gates, r->constraints.at[i],
                                             USES_STATE | USES_NEXT | USES_PARAMETER));
    return so_far;
}

static uint64_t *solve(symbolic *s, wire condition) {
    for (size_t i = 0; i < s->variables.count; i++)
        if (s->variables.at[i].role == GMC_VARIABLE_INPUT)
            condition = wire_and(s->gates, condition, s->variables.at[i].is_valid);
    pool *p = pool_child(scratch(s->ctx));
    wire_vec leaves = {0};
    bool is_solved =
        condition > WIRE_TRUE ? circuit_satisfiable(s->gates, condition, p, &leaves) : condition;
    uint64_t *inputs = is_solved ? bits_new(scratch(s->ctx), s->owners.count) : NULL;
    for (size_t i = 0; inputs && i < leaves.count; i++)
        bits_add(inputs, gate_of(s->gates, leaves.at[i]).in[0]);
    pool_destroy(p);
    return inputs;
}

const uint64_t *world_inputs(const world *w, const expr *relation, uint32_t from, uint32_t to) {
    if (!relation || !world_has_inputs(w) ||
        (relation->kind != GMC_EXPR_ANY && relation->kind != GMC_EXPR_RELATION))
        return NULL;
    symbolic *s = w->model->symbolic;
    uint32_t named = names_find(&w->model->relations, expr_name(relation), relation->payload_size);
    bool is_narrowed = named != NO_INDEX && s->relations.at[named].is_subrelation;
    const uint64_t *inputs = NULL;
    for (uint32_t i = 0; i < s->relations.count && !inputs; i++) {
        const symbolic_relation *r = &s->relations.at[i];
        if (r->is_subrelation || r->alternatives.count ||
            w->model->relation_infos.at[i].is_classes ||
            (relation->kind == GMC_EXPR_RELATION && !is_narrowed && i != named))
            continue;
        put_in_states(w, from, to);
        wire condition = with_constraints(s, WIRE_TRUE, r);
        inputs =
            solve(s, with_constraints(s, condition, is_narrowed ? &s->relations.at[named] : NULL));
    }
    return inputs;
}

change_vec world_input_values(const world *w, const uint64_t *inputs) {
    const symbolic *s = w->model->symbolic;
    change_vec values = {0};
    for (size_t i = 0; inputs && i < s->variables.count; i++) {
        const variable *v = &s->variables.at[i];
        if (v->role != GMC_VARIABLE_INPUT)
            continue;
        buffer value = {.memory = scratch(w->ctx)};
        variable_print(s, v, inputs, &value);
        vec_push(value.memory, &values, (change){v->name, buffer_string(&value)});
    }
    return values;
}
