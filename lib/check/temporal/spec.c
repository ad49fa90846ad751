/* The specifications that a model file holds. */
#include "base/call.h"
#include "check/result.h"
#include "check/temporal/compute.h"
#include "check/temporal/view.h"
#include "logic/convert.h"

#include <gmc/spec.h>

size_t gmc_spec_count(const gmc_model *model) {
    return model ? model->specs.count : 0;
}

const char *gmc_spec_kind(const gmc_model *model, size_t index) {
    static const char *const KINDS[] = {[SPEC_CTL] = "ctl",     [SPEC_LTL] = "ltl",
                                        [SPEC_INVAR] = "invar", [SPEC_COMPUTE] = "compute",
                                        [SPEC_TRUE] = "true",   [SPEC_VALID] = "valid",
                                        [SPEC_WHERE] = "where"};
    return index < gmc_spec_count(model) ? KINDS[model->specs.at[index].kind] : NULL;
}

const char *gmc_spec_text(const gmc_model *model, size_t index) {
    return index < gmc_spec_count(model) ? model->specs.at[index].text : NULL;
}

static const spec *spec_at(gmc_model *model, size_t index) {
    if (index >= model->specs.count)
        raise_error(context_of(model), GMC_ERROR_MISUSE,
                    "there is no specification number %zu: the model has %zu", index,
                    model->specs.count);
    return &model->specs.at[index];
}

gmc_status gmc_spec_formula(gmc_model *model, size_t index, gmc_formula **formula) {
    CLEAR_RESULT(formula);
    BEGIN_CALL_ON(model);
    REQUIRE(ctx, formula);
    *formula = object_ref(spec_at(model, index)->formula);
    return END_CALL();
}

/* An invariant sees every state and every step, fair or not. */
static gmc_result *decide_invariant(gmc_model *model, gmc_formula *formula) {
    if (gmc_set_is_empty(sets_initial(model)))
        refuse_stateless(model);
    report_dead_ends(model);
    gmc_result *r = result_new(model, formula, GMC_JUDGED_ALL);
    gmc_set *origins;
    r->is_invariant = true;
    r->holds =
        !is_reachable(model, make_not(invariant_on_model(model, formula)), formula, &origins);
    return r;
}

static gmc_result *check_invariant(gmc_model *model, gmc_formula *formula) {
    gmc_result *on_view = check_on_view(model, formula, decide_invariant);
    if (!on_view)
        return decide_invariant(model, formula);
    gmc_result *r = result_new(model, formula, GMC_JUDGED_ALL);
    r->is_invariant = true;
    r->holds = on_view->holds;
    return r;
}

static gmc_result *check_query(gmc_model *model, const spec *s) {
    gmc_result *r = result_new(model, s->formula, GMC_JUDGED_ALL);
    r->judged = object_hold(memory_of(r), sets_all(model));
    result_judge(r, evaluate(model, formula_on_model(model, s->formula), s->formula), true);
    if (s->kind == SPEC_WHERE)
        r->holds = true;
    return r;
}

static gmc_result *check_distance(gmc_model *model, const spec *s) {
    gmc_result *r = result_new(model, s->formula, GMC_JUDGED_INITIAL);
    r->judged = object_hold(memory_of(r), judged_states(model, formula_logic(s->formula), NULL));
    expr *start = formula_on_model(model, s->formula), *goal = formula_on_model(model, s->goal);
    r->value = pool_strdup(memory_of(r),
                           compute_distance(fair_paths_of(model), start, goal, s->is_maximum));
    r->holds = true;
    return r;
}

static gmc_result *check_spec(gmc_model *model, const spec *s) {
    switch (s->kind) {
    case SPEC_INVAR: return check_invariant(model, s->formula);
    case SPEC_COMPUTE: return check_distance(model, s);
    case SPEC_TRUE: return check_formula(model, s->formula, sets_named(model, s->state));
    case SPEC_VALID:
    case SPEC_WHERE: return check_query(model, s);
    default: return check_formula(model, s->formula, NULL);
    }
}

gmc_status gmc_spec_check(gmc_model *model, size_t index, gmc_result **result) {
    CLEAR_RESULT(result);
    BEGIN_CALL_ON(model);
    REQUIRE(ctx, result);
    *result = gmc_result_ref(check_spec(model, spec_at(model, index)));
    return END_CALL();
}

const char *gmc_result_value(const gmc_result *result) {
    return result ? result->value : NULL;
}
