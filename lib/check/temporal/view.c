/* Which view is asked. The search for the cone's reachable states takes turns with tries to do
 * without them, which get a part of its work. */
#include "check/temporal/view.h"

#include "base/bits.h"
#include "base/call.h"
#include "base/progress.h"
#include "bdd/space.h"
#include "check/temporal/fair.h"
#include "logic/convert.h"
#include "model/symbolic/symbolic.h"

#include <string.h>
#include <sys/param.h>

/* The search gets this many times the work of a try, and grows as many times in each turn. */
enum { SHARE = 4 };

static bool add_root(gmc_model *model, const char *name, wire_vec *roots) {
    term *step = model_step_condition(model, name);
    uint32_t letter = step ? 0 : model_find_letter(model, name);
    if (letter != NO_INDEX)
        vec_push(scratch(context_of(model)), roots,
                 step ? term_wire(model->symbolic, step) : model->symbolic->letters.at[letter]);
    return letter != NO_INDEX;
}

/* What a bisimulation keeps. */
static bool looks_only_ahead(const expr *e) {
    return (e->kind >= GMC_EXPR_VARIABLE && e->kind <= GMC_EXPR_FOLLOW) || e->kind == GMC_EXPR_MU ||
           e->kind == GMC_EXPR_NU || e->kind == GMC_EXPR_ANY ||
           (e->kind >= GMC_EXPR_NEXT && e->kind <= GMC_EXPR_SINCE);
}

/* Adds the formula's letters, and says whether a view can answer it. */
static bool add_roots(gmc_model *model, gmc_formula *formula, wire_vec *roots) {
    pool *p = scratch(context_of(model));
    map seen = {.memory = p};
    expr_vec waiting = {0};
    expr *whole = formula_convert(formula, formula_logic(formula));
    vec_push(p, &waiting, whole);
    while (waiting.count) {
        expr *e = vec_pop(&waiting);
        spend(p->ctx, 4);
        if (map_get(&seen, e, NULL))
            continue;
        map_put(&seen, e, NULL, e);
        if (e->kind == GMC_EXPR_LETTER ? !add_root(model, expr_name(e), roots)
                                       : !looks_only_ahead(e))
            return false;
        for (size_t i = 0; i < e->count; i++)
            vec_push(p, &waiting, e->operands[i]);
    }
    map_release(&seen);
    return true;
}

static void add_own_roots(gmc_model *model, wire_vec *roots) {
    symbolic *s = model->symbolic;
    for (size_t i = 0; i < s->fairness.count; i++) {
        fairness f = s->fairness.at[i];
        vec_push(scratch(s->ctx), roots, term_wire(s, f.response));
        vec_push(scratch(s->ctx), roots, f.request ? term_wire(s, f.request) : WIRE_TRUE);
    }
}

static bool is_much_smaller(const symbolic *s, const uint64_t *cone) {
    size_t inside = 0, all = 0;
    for (size_t i = 0; i < s->variables.count; i++) {
        size_t bits =
            s->variables.at[i].role == GMC_VARIABLE_INPUT ? 0 : s->variables.at[i].bit_count;
        all += bits;
        inside += bits_has(cone, i) ? bits : 0;
    }
    return inside * 10 < all * 9;
}

static bool is_specification(const gmc_model *model, const gmc_formula *formula) {
    spend(context_of(model), model->specs.count / 16);
    for (size_t i = 0; i < model->specs.count; i++)
        if (model->specs.at[i].formula == formula)
            return true;
    return false;
}

static struct views *views_for(gmc_model *model, gmc_formula *formula, wire_vec *roots) {
    gmc_context *ctx = context_of(model);
    size_t count = model->symbolic->variables.count;
    pool *p = pool_child(scratch(ctx));
    struct views *old = model->views, *v = NEW(p, struct views);
    *v = (struct views){.memory = p, .cone = bits_new(p, count + 1), .reachable = model};
    if (old)
        memcpy(v->cone, old->cone, bits_words(count) * sizeof *v->cone);
    if (!cone_extend(model, roots, v->cone) && old)
        return old;
    add_own_roots(model, roots);
    for (size_t i = 0, all = is_specification(model, formula) ? model->specs.count : 0; i < all;
         i++)
        add_roots(model, model->specs.at[i].formula, roots);
    if (!ctx->options.cone_of_influence)
        bits_fill(v->cone, count);
    cone_extend(model, roots, v->cone);
    if (is_much_smaller(model->symbolic, v->cone))
        v->reachable = cone_model(p, model, v->cone, true);
    pool_adopt(memory_of(model), p);
    if (old)
        pool_destroy(old->memory);
    return model->views = v;
}

typedef struct trial {
    gmc_model *view;
    gmc_formula *formula;
    gmc_result *(*check)(gmc_model *view, gmc_formula *formula);
    gmc_result *result;
} trial;

/* A call of its own, so that what it leaves unfinished is freed. */
static gmc_status run_trial(trial *t) {
    BEGIN_CALL_ON(t->view);
    t->result = object_ref(t->check(t->view, t->formula));
    return END_CALL();
}

/* The result on the loose view, or NULL if that takes too long. */
static gmc_result *try_loose(gmc_model *model, struct views *v, trial t) {
    gmc_context *ctx = context_of(model);
    if (!v->loose)
        v->loose = cone_model(v->memory, model, v->cone, false);
    t.view = v->loose;
    work_meter *work = &v->loose->symbolic->work;
    work->limit = work->done + MAX(v->searched / SHARE, ctx->options.patience);
    gmc_status status = run_trial(&t);
    bool is_over = work->done > work->limit;
    work->limit = 0;
    if (status != GMC_OK && !(status == GMC_ERROR_LIMIT && is_over))
        raise_again(ctx);
    /* With many specifications, the reachable states are cheaper than a success for each. */
    v->is_loose_turn = t.result && work->done < v->searched;
    if (t.result)
        pool_defer(scratch(ctx), object_unref, t.result);
    return t.result;
}

/* NULL if the reachable states come first. */
static gmc_result *try_without_reachable(gmc_model *model, struct views *v, trial t) {
    uint64_t patience = context_of(model)->options.patience;
    for (;;) {
        gmc_result *result = v->is_loose_turn ? try_loose(model, v, t) : NULL;
        uint64_t steps = patience + (SHARE - 1) * v->searched;
        if (result || symbolic_seek_states(v->reachable, steps))
            return result;
        v->searched += steps;
        v->is_loose_turn = true;
    }
}

gmc_result *check_on_view(gmc_model *model, gmc_formula *formula,
                          gmc_result *(*check)(gmc_model *view, gmc_formula *formula)) {
    gmc_logic *logic = formula_logic(formula);
    wire_vec roots = {0};
    if (!model->symbolic || !model->symbolic->assignments || model->symbolic->reachable ||
        !uses_bdds(model) || !sees_fair_paths(model, logic) || logic_condition_count(logic) > 1 ||
        logic_designated(logic) || !add_roots(model, formula, &roots))
        return NULL;
    struct views *v = views_for(model, formula, &roots);
    gmc_result *result = NULL;
    if (context_of(model)->options.patience)
        result = try_without_reachable(model, v, (trial){.formula = formula, .check = check});
    return result || v->reachable == model ? result : check(v->reachable, formula);
}

gmc_set *view_initial_states(gmc_model *model, gmc_set *of_view) {
    gmc_set *states = set_handle_new(model);
    states->diagram = ((gmc_set *)object_hold(memory_of(states), of_view))->diagram;
    return states;
}
