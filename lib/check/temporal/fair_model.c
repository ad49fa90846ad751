/* A model's own fairness constraints, and what is computed from them once. */
#include "base/call.h"
#include "base/progress.h"
#include "check/temporal/fair.h"
#include "model/symbolic/diagram.h"
#include "model/symbolic/symbolic.h"

#include <string.h>

/* A set would keep its model alive, so the model keeps a diagram. */
struct fair_cache {
    bool is_total;
    bool knows_dead_ends, has_dead_ends;
    bool are_all_fair;
    diagram *states;
};

bool has_fair_semantics(const gmc_model *model) {
    const symbolic *s = model->symbolic;
    return s && (s->keeps_reachable || s->fairness.count ||
                 (model->fair_cache && model->fair_cache->is_total));
}

static expr *name_condition(gmc_model *model, term *condition, bool is_step) {
    symbolic *s = model->symbolic;
    const char *name = pool_format(scratch(s->ctx), "#condition %u", term_wire(s, condition));
    if (names_find(is_step ? &model->relations : &model->letters, name, strlen(name)) == NO_INDEX)
        (is_step ? symbolic_add_subrelation : symbolic_add_hidden_letter)(s, name, condition);
    return expr_named(s->ctx, is_step ? GMC_EXPR_RELATION : GMC_EXPR_LETTER, name, 0);
}

expr *condition_steps(gmc_model *model, const struct term *condition) {
    return name_condition(model, condition, true);
}

expr *condition_expr(gmc_model *model, const struct term *condition) {
    return name_condition(model, condition, condition->uses & (USES_INPUT | USES_NEXT));
}

fair_constraint *fair_constraints_of(gmc_model *model, size_t *count) {
    *count = model->symbolic ? model->symbolic->fairness.count : 0;
    fair_constraint *made = NEW_ARRAY(scratch(context_of(model)), fair_constraint, *count);
    for (size_t i = 0; i < *count; i++) {
        fairness f = model->symbolic->fairness.at[i];
        spend(context_of(model), 16);
        made[i].request = f.request ? condition_expr(model, f.request) : NULL;
        made[i].response = condition_expr(model, f.response);
    }
    return made;
}

static struct fair_cache *cache_of(gmc_model *model) {
    if (!model->fair_cache)
        model->fair_cache = NEW(memory_of(model), struct fair_cache);
    return model->fair_cache;
}

void assume_total(gmc_model *model) {
    cache_of(model)->is_total = true;
}

/* Whether every state has a successor under every value of the inputs. */
static bool is_total(gmc_model *model) {
    return cache_of(model)->is_total || model->symbolic->assignments;
}

static void warn_of_dead_ends(gmc_set *dead) {
    gmc_context *ctx = context_of(dead);
    buffer count = {.memory = scratch(ctx)}, example = {.memory = scratch(ctx)};
    diagram_count(dead, &count);
    diagram_walk_next(diagram_walk_new(scratch(ctx), dead), &example);
    bool is_one = strcmp(buffer_string(&count), "1") == 0;
    add_warning(ctx, "%s %s no successor, and CTL and LTL see only infinite paths; %s: %s",
                buffer_string(&count), is_one ? "state has" : "states have",
                is_one ? "the dead end" : "one dead end", buffer_string(&example));
}

static bool has_dead_ends(gmc_model *model) {
    struct fair_cache *cache = cache_of(model);
    if (!cache->knows_dead_ends && !is_total(model)) {
        gmc_set *dead = evaluate(model, make_not(predecessors(make_true(context_of(model)))), NULL);
        cache->has_dead_ends = !diagram_is_empty(dead->diagram);
        if (cache->has_dead_ends && has_fair_semantics(model))
            warn_of_dead_ends(dead);
    }
    cache->knows_dead_ends = true;
    return cache->has_dead_ends;
}

void report_dead_ends(gmc_model *model) {
    if (has_fair_semantics(model))
        has_dead_ends(model);
}

static diagram *copy_diagram(pool *p, const diagram *d) {
    diagram *copy = (diagram *)pool_copy(p, d, sizeof *d);
    copy->bits = (uint32_t *)pool_copy(p, d->bits, d->level_count * sizeof *d->bits);
    copy->nodes.at =
        (diagram_node *)pool_copy(p, d->nodes.at, d->nodes.count * sizeof *d->nodes.at);
    copy->nodes.capacity = d->nodes.count;
    return copy;
}

/* Then taking turns is a fair path from anywhere, as with `FAIRNESS running`. */
static bool inputs_alone_can_be_fair(gmc_model *model) {
    symbolic *s = model->symbolic;
    for (size_t i = 0; i < s->fairness.count; i++) {
        term *response = s->fairness.at[i].response;
        if (response->uses & ~USES_INPUT || !symbolic_is_satisfiable(s, response, NULL))
            return false;
    }
    return is_total(model);
}

static void find_fair_states(struct fair_cache *cache, const fair_paths *paths) {
    gmc_model *model = paths->model;
    if (!has_dead_ends(model) && (!paths->count || inputs_alone_can_be_fair(model))) {
        cache->are_all_fair = true;
        return;
    }
    expr *fair = fair_paths_new(model, paths->constraints, paths->count)->states;
    gmc_set *unfair = evaluate(model, make_not(fair), NULL);
    cache->are_all_fair = diagram_is_empty(unfair->diagram);
    if (!cache->are_all_fair)
        cache->states = copy_diagram(memory_of(model),
                                     evaluate(model, make_not(expr_given(unfair)), NULL)->diagram);
}

fair_paths *fair_paths_of(gmc_model *model) {
    if (!model->symbolic)
        return fair_paths_new(model, NULL, 0);
    gmc_context *ctx = context_of(model);
    struct fair_cache *cache = cache_of(model);
    fair_paths *paths = NEW(scratch(ctx), fair_paths);
    *paths = (fair_paths){.model = model, .states = make_true(ctx)};
    paths->constraints = fair_constraints_of(model, &paths->count);
    if (!cache->are_all_fair && !cache->states)
        find_fair_states(cache, paths);
    if (cache->states) {
        gmc_set *states = set_handle_new(model);
        states->diagram = cache->states;
        paths->states = expr_given(states);
    }
    return paths;
}
