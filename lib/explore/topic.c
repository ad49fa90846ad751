#include "explore/topic.h"

#include "base/call.h"
#include "base/progress.h"
#include "model/listed/listed.h"

void subject_init(subject *s, gmc_model *model, gmc_formula *formula, pool *memory) {
    map empty = {.memory = memory};
    *s = (subject){.formula = object_hold(memory, formula),
                   .parts = empty,
                   .topics = empty,
                   .points = empty,
                   .way_numbers = empty,
                   .fair_operands = empty};
    world_init(&s->w, model, memory);
    subject_enter(s);
    setting *outermost = NEW(memory, setting);
    outermost->scope = world_keep(&s->w, s->w.lowering->outermost);
    s->outermost = outermost;
}

void subject_enter(subject *s) {
    world_enter(&s->w, s->formula);
}

topic *topic_of(subject *s, expr *e, const setting *in, site *at) {
    spend(s->w.ctx, 4);
    while ((in->value && expr_is_closed(e)) || (in->moment && !e->speaks_of_paths))
        in = in->outer;
    topic *first = map_get(&s->topics, e, in);
    for (topic *t = first; t; t = t->next)
        if (t->site == at)
            return t;
    topic *made = NEW(s->w.memory, topic);
    *made = (topic){.e = world_keep(&s->w, e), .in = in, .site = at, .next = first};
    return map_put(&s->topics, e, in, made);
}

const setting *setting_find(const setting *in, const expr *name) {
    if (name->kind == GMC_EXPR_LETTER)
        name = expr_unquoted(name);
    for (; in && in->name != name; in = in->outer)
        spend(name->ctx, 1);
    return in;
}

expr *lower_in(subject *s, expr *e, const setting *in) {
    lowering *l = s->w.lowering;
    l->changed_models = 0;
    const expr *free_variables = expr_is_closed(e) ? NULL : expr_free_variables(e);
    for (uint32_t i = 0; free_variables && i < free_variables->count; i++) {
        expr *variable = free_variables->operands[i];
        map_put(&l->renamings, variable, NULL, setting_find(in, variable)->value);
    }
    return lower(l, e, in->scope);
}

expr *topic_signed(subject *s, topic *t, bool truth) {
    expr *value = world_given(&s->w, topic_value(s, t));
    return truth ? value : make_not(value);
}

gmc_set *topic_value(subject *s, topic *t) {
    if (!t->value)
        t->value = world_value(&s->w, lower_in(s, t->e, t->in));
    return t->value;
}

bool topic_holds(subject *s, topic *t, uint32_t element) {
    if (t->e->speaks_of_paths)
        return holds_on_lasso(s, t);
    bool is_negated = false;
    for (; t->e->kind == GMC_EXPR_COMPLEMENT; is_negated = !is_negated)
        t = topic_near(s, t, t->e->operands[0]);
    return world_contains(&s->w, topic_value(s, t), element) != is_negated;
}

gmc_set *setting_domain(subject *s, const setting *in) {
    expr *domain = scope_domain(in->scope);
    return domain == scope_domain(s->outermost->scope) ? NULL : world_value(&s->w, domain);
}

setting *setting_bind(subject *s, const setting *outer, expr *variable, expr *value) {
    setting *in = NEW(s->w.memory, setting);
    *in = (setting){outer, outer->scope, variable, world_keep(&s->w, value), NULL, 0};
    return in;
}

static topic *body_with(subject *s, topic *binder, gmc_set *value) {
    setting *in = setting_bind(s, binder->in, binder->e->operands[0], world_given(&s->w, value));
    in->source = binder->e->kind == GMC_EXPR_HERE ? NULL : binder;
    return topic_of(s, binder->e->operands[1], in, binder->site);
}

static topic *changed_body(subject *s, topic *t) {
    expr *e = t->e;
    bool is_let = e->kind == GMC_EXPR_LET;
    lower_in(s, e->operands[is_let], t->in); /* which binds its variables for the next line */
    expr *scope = world_keep(&s->w, lower_scope_inside(s->w.lowering, e, t->in->scope));
    setting *in = NEW(s->w.memory, setting);
    *in = (setting){.outer = t->in, .scope = scope};
    if (is_let && e->operands[0]->kind == GMC_EXPR_LETTER)
        in->name = world_keep(&s->w, expr_unquoted(e->operands[0]));
    if (in->name || !is_let)
        in->source = topic_near(s, t, e->operands[is_let]);
    return topic_of(s, e->operands[e->count - 1], in, t->site);
}

topic *topic_inside(subject *s, topic *t) {
    if (!t->inside)
        t->inside = t->e->kind == GMC_EXPR_WITHIN || t->e->kind == GMC_EXPR_LET
                        ? changed_body(s, t)
                        : body_with(s, t, topic_value(s, t));
    return t->inside;
}

topic *topic_here(subject *s, topic *t, uint32_t element) {
    topic *body = (topic *)map_find(&s->points, (uintptr_t)t, element);
    if (!body) {
        body = body_with(s, t, world_single(&s->w, element));
        map_store(&s->points, (uintptr_t)t, element, (uintptr_t)body);
    }
    return body;
}

static void add_ring(subject *s, topic *fixpoint) {
    gmc_context *ctx = s->w.ctx;
    gmc_set *value = fixpoint->rings.count
                         ? topic_value(s, vec_last(&fixpoint->rings))
                         : world_value(&s->w, fixpoint->e->kind == GMC_EXPR_MU ? make_false(ctx)
                                                                               : make_true(ctx));
    topic *body = body_with(s, fixpoint, value);
    vec_push(s->w.memory, &fixpoint->rings, body);
}

/* Each is a pass over the model, and there may be as many as it has states. */
static size_t rings_per_turn(const listed *l) {
    enum { FEWEST = 32, SYMBOLIC = 1000, WORK = 100000000 };
    return l ? FEWEST + WORK / ((size_t)l->element_count + listed_edge_count(l) + 1000) : SYMBOLIC;
}

topic *topic_ring(subject *s, topic *fixpoint, uint32_t element, bool truth) {
    size_t most = fixpoint->rings.count + rings_per_turn(s->w.model->listed);
    while (!fixpoint->rings.count || topic_holds(s, vec_last(&fixpoint->rings), element) != truth) {
        if (fixpoint->rings.count == most)
            return NULL;
        add_ring(s, fixpoint);
    }
    size_t low = 0, high = fixpoint->rings.count - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (topic_holds(s, fixpoint->rings.at[middle], element) == truth)
            high = middle;
        else
            low = middle + 1;
    }
    return fixpoint->rings.at[low];
}
