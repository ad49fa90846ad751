/* Starts an explanation: the verdict, the state to explain it at, and the top of the tree. */
#include "explore/explanation.h"

#include "base/call.h"
#include "check/result.h"
#include "check/temporal/linear.h"
#include "logic/convert.h"

enum { FIRST_REASONS = 60 };

DEFINE_REF_AND_UNREF(gmc_explanation)

static gmc_explanation *explanation_new(gmc_model *model, gmc_formula *formula, gmc_detail detail) {
    gmc_context *ctx = context_of(model);
    if (detail != GMC_DETAIL_FORMULA && detail != GMC_DETAIL_NEAT)
        raise_error(ctx, GMC_ERROR_MISUSE, "%d is not a gmc_detail", (int)detail);
    gmc_explanation *x = NEW_OBJECT(scratch(ctx), gmc_explanation);
    x->detail = detail;
    x->claims.memory = memory_of(x);
    subject_init(&x->s, model, formula, memory_of(x));
    return x;
}

static site *convert_fairly(subject *s) {
    gmc_logic *logic = formula_logic(s->formula);
    if (!sees_fair_paths(s->w.model, logic))
        return sites_build(s, logic);
    fair_paths *paths = fair_paths_of(s->w.model);
    paths->always = paths->count ? &s->fair_operands : NULL;
    site *whole = sites_build(s, fair_logic(paths, logic));
    for (size_t i = 0; i < s->fair_operands.capacity; i++) {
        map_entry recorded = s->fair_operands.entries[i];
        if (recorded.value) {
            world_keep(&s->w, (expr *)recorded.first);
            world_keep(&s->w, (expr *)recorded.value);
        }
    }
    return whole;
}

static gmc_set *failing_among(subject *s, topic *whole, gmc_set *judged) {
    lower_in(s, whole->e, whole->in);
    const expr_vec *nominals = &s->w.lowering->nominals;
    if (nominals->count) {
        expr **named = NEW_ARRAY(scratch(s->w.ctx), expr *, nominals->count);
        for (size_t i = 0; i < nominals->count; i++)
            named[i] = expr_unary(GMC_EXPR_NOMINAL, nominals->at[i]);
        evaluate(s->w.model, expr_make(s->w.ctx, GMC_EXPR_BOOK, named, nominals->count),
                 s->formula);
    }
    return sets_combine(SETS_DIFFERENCE, judged, topic_value(s, whole));
}

static void note_other_states(gmc_explanation *x, gmc_set *judged) {
    if (!gmc_explanation_holds(x))
        return;
    gmc_set *own = world_single_now(&x->s.w, x->reasons.at[0]->at.element);
    if (!gmc_set_is_empty(sets_combine(SETS_DIFFERENCE, judged, own)))
        x->reasons.at[0]->note = "as at every judged state";
}

static void add_state_root(gmc_explanation *x, topic *whole, gmc_set *judged, bool is_invariant) {
    gmc_set *failing = failing_among(&x->s, whole, judged);
    bool holds = gmc_set_is_empty(failing);
    gmc_set *shown = holds ? judged : failing;
    spot at =
        is_invariant ? spot_reaching(x, shown) : spot_at(world_pick(&x->s.w, shown, NO_INDEX));
    add_claim(x, NULL, GMC_REASON_FORMULA, (goal){.topic = whole, .truth = holds, .at = at});
    note_other_states(x, judged);
}

static void add_path_root(gmc_explanation *x, site *whole, expr *marked, gmc_set *judged) {
    subject *s = &x->s;
    expr *refuted = on_some_path(fair_paths_of(s->w.model), make_not(marked), judged, s->formula);
    gmc_set *failing = evaluate(s->w.model, make_and(expr_given(judged), refuted), s->formula);
    bool holds = gmc_set_is_empty(failing);
    spot at = spot_at(world_pick(&s->w, holds ? judged : failing, NO_INDEX));
    size_t number = add_reason(x, NULL, GMC_REASON_FORMULA, site_text(s, whole), at);
    opening root = {.x = x, .s = s, .reason = x->reasons.at[number]};
    if (holds) {
        root.reason->flags |= GMC_REASON_HOLDS;
        note_other_states(x, judged);
        add_remark(&root, at,
                   pool_format(memory_of(x), "it is true on every %spath from here",
                               fair_paths_of(s->w.model)->count ? "fair " : ""));
        return;
    }
    walk *path = walk_satisfying(x, make_not(marked), at.element);
    if (marked == whole->e)
        stop_for_path_formula(s, path, at.element, whole);
    add_walk(x, &root, at, path);
}

static gmc_explanation *opened(gmc_explanation *x) {
    open_below(x, 0, FIRST_REASONS, false);
    x->trace = make_trace(x);
    return x;
}

/* `judged` is NULL for those that the logic judges of `at`. */
static gmc_explanation *explain(gmc_model *model, gmc_formula *formula, gmc_set *at,
                                gmc_set *judged, gmc_detail detail) {
    gmc_explanation *x = explanation_new(model, formula, detail);
    expr *marked = formula_on_model(model, formula);
    if (!judged)
        judged = judged_states(model, formula_logic(formula), at);
    site *whole = convert_fairly(&x->s);
    if (marked->speaks_of_paths)
        add_path_root(x, whole, marked, judged);
    else
        add_state_root(x, topic_of(&x->s, whole->e, x->s.outermost, whole), judged, false);
    return opened(x);
}

gmc_status gmc_explain(gmc_model *model, gmc_formula *formula, gmc_set *at, gmc_detail detail,
                       gmc_explanation **explanation) {
    CLEAR_RESULT(explanation);
    BEGIN_CALL_ON(model);
    REQUIRE_HANDLE(ctx, formula);
    REQUIRE(ctx, explanation);
    if (at)
        require_same_model(ctx, model, at);
    *explanation = object_ref(explain(model, formula, at, NULL, detail));
    return END_CALL();
}

static gmc_set *every_state(gmc_model *model) {
    gmc_set *all = sets_all(model);
    if (gmc_set_is_empty(all))
        refuse_stateless(model);
    return all;
}

static gmc_explanation *explain_invariant(gmc_model *model, gmc_formula *formula,
                                          gmc_detail detail) {
    gmc_explanation *x = explanation_new(model, formula, detail);
    site *whole = sites_build(&x->s, formula_logic(formula));
    expr *e = path_formula(model, whole->e);
    if (e->speaks_of_paths)
        e = make_not(expr_unary(GMC_EXPR_FOLLOW, step_relation(model, e, true)));
    add_state_root(x, topic_of(&x->s, e, x->s.outermost, whole), every_state(model), true);
    return opened(x);
}

static gmc_explanation *explain_spec(gmc_model *model, size_t index, gmc_detail detail) {
    if (index >= model->specs.count)
        raise_error(context_of(model), GMC_ERROR_MISUSE,
                    "there is no specification to explain at index %zu: the model has %zu", index,
                    model->specs.count);
    const spec *s = &model->specs.at[index];
    switch (s->kind) {
    case SPEC_COMPUTE:
    case SPEC_WHERE:
        raise_error(context_of(model), GMC_ERROR_UNSUPPORTED,
                    "%s asks for a value, so there is no verdict to explain", s->text);
    case SPEC_INVAR: return explain_invariant(model, s->formula, detail);
    case SPEC_TRUE: return explain(model, s->formula, sets_named(model, s->state), NULL, detail);
    case SPEC_VALID: return explain(model, s->formula, NULL, every_state(model), detail);
    default: return explain(model, s->formula, NULL, NULL, detail);
    }
}

gmc_status gmc_explain_spec(gmc_model *model, size_t index, gmc_detail detail,
                            gmc_explanation **explanation) {
    CLEAR_RESULT(explanation);
    BEGIN_CALL_ON(model);
    REQUIRE(ctx, explanation);
    *explanation = object_ref(explain_spec(model, index, detail));
    return END_CALL();
}

gmc_status gmc_explanation_open(gmc_explanation *explanation, size_t reason, size_t count) {
    BEGIN_CALL_ON(explanation);
    require_reason(explanation, reason);
    subject_enter(&explanation->s);
    open_below(explanation, reason, count, true);
    return END_CALL();
}
