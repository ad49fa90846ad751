/* Takes relations apart into single steps, and names those. */
#include "explore/topic.h"

#include "base/call.h"

expr *derived(subject *s, int kind, expr *const *operands, size_t count) {
    return expr_intern(s->w.ctx, kind, DERIVED, NULL, 0, operands, count);
}

static expr *derived_follow(subject *s, expr *relation, expr *target) {
    return derived(s, GMC_EXPR_FOLLOW, (expr *[]){relation, target}, 2);
}

expr *follow_target(subject *s, const expr *follow) {
    return follow->count == 2 ? follow->operands[1]
                              : derived(s, GMC_EXPR_PAGE, follow->operands + 1, follow->count - 1);
}

/* A set of labels is one step, since each edge says which of them it has. */
static expr *rewritten_union(subject *s, const topic *follow, expr *target) {
    expr *r = follow->e->operands[0];
    if (s->w.model->listed && r->names_relations && lower_in(s, r, follow->in)->kind == EXPR_EDGES)
        return NULL;
    expr **choices = NEW_ARRAY(scratch(r->ctx), expr *, r->count + 1);
    for (uint32_t i = 0; i < r->count; i++)
        choices[i] = derived_follow(s, r->operands[i], target);
    return r->count ? derived(s, GMC_EXPR_BOOK, choices, r->count) : NULL;
}

expr *follow_rewritten(subject *s, const topic *follow) {
    expr *r = follow->e->operands[0], *target = follow_target(s, follow->e);
    switch (r->kind) {
    case GMC_EXPR_TEST: return derived(s, GMC_EXPR_PAGE, (expr *[]){r->operands[0], target}, 2);
    case GMC_EXPR_COMPOSE:
        return derived_follow(s, r->operands[0], derived_follow(s, r->operands[1], target));
    case GMC_EXPR_STAR: {
        expr *further = derived_follow(s, r->operands[0], derived_follow(s, r, target));
        return derived(s, GMC_EXPR_BOOK, (expr *[]){target, further}, 2);
    }
    case GMC_EXPR_UNION: return rewritten_union(s, follow, target);
    case GMC_EXPR_MEET: return r->count == 1 ? derived_follow(s, r->operands[0], target) : NULL;
    case GMC_EXPR_CONVERSE: {
        expr *pushed_down = make_converse(&s->w.lowering->converses, r->operands[0]);
        return pushed_down == r ? NULL : derived_follow(s, pushed_down, target);
    }
    default: return NULL;
    }
}

uint32_t way_of(subject *s, expr *written, const setting *in) {
    expr *bound = written ? world_relation(&s->w, lower_in(s, written, in)) : NULL;
    uintptr_t known = (uintptr_t)map_get(&s->way_numbers, written, bound);
    if (known)
        return (uint32_t)known - 1;
    way made = {written ? world_keep(&s->w, written) : NULL, bound, NULL};
    vec_push(s->w.memory, &s->ways, made);
    map_store(&s->way_numbers, (uintptr_t)written, (uintptr_t)bound, s->ways.count);
    return (uint32_t)s->ways.count - 1;
}

change_vec way_inputs(subject *s, uint32_t number, uint32_t from, uint32_t to) {
    way along = s->ways.at[number];
    return world_input_values(&s->w, along.inputs ? along.inputs
                                                  : world_inputs(&s->w, along.written, from, to));
}

step_name way_name(subject *s, uint32_t number, uint32_t from, uint32_t to) {
    way along = s->ways.at[number];
    if (!along.written)
        return (step_name){"", false, false};
    bool is_backward = along.written->kind == GMC_EXPR_CONVERSE;
    expr *r = is_backward ? along.written->operands[0] : along.written;
    gmc_model *model = s->w.model;
    /* The relations that fairness adds to a model have names such as #condition 7. */
    if (model->symbolic &&
        (r->kind == GMC_EXPR_ANY || (r->kind == GMC_EXPR_RELATION && *expr_name(r) == '#')))
        return (step_name){"any", is_backward, true};
    if (r->kind == GMC_EXPR_RELATION)
        return (step_name){expr_name(r), is_backward, false};
    uint32_t stored = NO_INDEX;
    if (r->names_relations && is_backward)
        stored = world_relation_of_pair(
            &s->w, make_converse(&s->w.lowering->converses, along.bound), to, from);
    else if (r->names_relations)
        stored = world_relation_of_pair(&s->w, along.bound, from, to);
    if (stored != NO_INDEX)
        return (step_name){model_relation_name(model, stored), is_backward, false};
    topic *t = topic_of(s, r, s->outermost, NULL);
    if (!t->text)
        t->text = short_expr_text(s->w.memory, r);
    return (step_name){t->text, is_backward, false};
}
