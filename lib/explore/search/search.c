/* The public calls, and the order in which shapes are tried. */
#include "explore/search/question.h"

#include "base/call.h"
#include "bdd/symbolic/enumerate.h"
#include "check/result.h"
#include "logic/convert.h"
#include "model/listed/listed.h"
#include "model/symbolic/symbolic.h"

#include <gmc/search.h>

enum { DEFAULT_STATES = 4, DEFAULT_AUXILIARY = 4, MAX_BOUND = 64, FIRST_COSTLY_STATES = 3 };

struct gmc_search {
    object base;
    gmc_model *model;
    const char *state;
    bool first_holds;
    bool has_judged; /* some candidate had a designated state */
    uint32_t max_states, max_auxiliary;
};

/* A call of its own, so that each shape's BDDs go before the next one's come. */
static gmc_status try_shape(question *q, shape size, gmc_search *search) {
    BEGIN_CALL_ON(search);
    countermodel found = find_countermodel(q, size);
    search->has_judged |= !found.is_vacuous;
    if (found.model) {
        search->state =
            pool_strdup(memory_of(search), model_element_name(found.model, found.state));
        search->first_holds = found.first_holds;
        search->model = object_hold(memory_of(search), found.model);
    }
    return END_CALL();
}

/* Behind `any` there may be relations that nothing names. One stands for them all, unless the
 * conditions forbid unions. */
static uint32_t most_unnamed(const question *q) {
    return !q->sees_unnamed_relations ? 0 : unions_are_allowed(q) ? 1 : 2;
}

static gmc_status try_states(question *q, uint32_t states, gmc_search *search) {
    uint32_t least = q->sees_unnamed_relations && !names_ordinary_relation(q);
    uint32_t most = most_unnamed(q);
    gmc_status status = GMC_OK;
    for (uint32_t auxiliary = 0; auxiliary <= search->max_auxiliary; auxiliary++)
        for (uint32_t unnamed = least; unnamed <= most && !status && !search->model; unnamed++)
            status = try_shape(q, (shape){states, auxiliary, unnamed}, search);
    return status;
}

[[noreturn]] static void raise_unfinished(gmc_context *ctx, uint32_t finished) {
    if (finished)
        add_warning(ctx, "before it stopped, the search found nothing of up to %u state%s",
                    finished, finished == 1 ? "" : "s");
    raise_again(ctx);
}

static gmc_search *search_by_size(question q, int32_t max_states, int32_t max_auxiliary) {
    gmc_context *ctx = q.ctx;
    if (max_states == 0)
        raise_error(ctx, GMC_ERROR_INPUT, "a model has at least one state");
    if (max_states > MAX_BOUND || max_auxiliary > MAX_BOUND)
        raise_error(ctx, GMC_ERROR_LIMIT,
                    "a search goes up to at most %d states, and as many auxiliary elements",
                    MAX_BOUND);
    gmc_search *search = NEW_OBJECT(scratch(ctx), gmc_search);
    search->max_states = max_states < 0 ? DEFAULT_STATES : (uint32_t)max_states;
    search->max_auxiliary = max_auxiliary >= 0 ? (uint32_t)max_auxiliary
                            : q.tells_states   ? DEFAULT_AUXILIARY
                                               : 0;
    for (uint32_t states = 1; states <= search->max_states && !search->model; states++) {
        if (states == FIRST_COSTLY_STATES)
            settle_tautology(&q);
        if (try_states(&q, states, search) != GMC_OK)
            raise_unfinished(ctx, states - 1);
    }
    if (!search->has_judged)
        add_warning(ctx,
                    "no model of this size meets the frame conditions and has a state to judge");
    else if (!search->model && most_unnamed(&q) > 1)
        add_warning(ctx, "besides the relations that are named, the search tried at most two");
    return search;
}

gmc_status gmc_refute(gmc_formula *formula, int32_t max_states, int32_t max_auxiliary,
                      gmc_search **search) {
    CLEAR_RESULT(search);
    BEGIN_CALL_ON(formula);
    REQUIRE(ctx, search);
    *search =
        gmc_search_ref(search_by_size(question_new(formula, NULL), max_states, max_auxiliary));
    return END_CALL();
}

gmc_status gmc_compare(gmc_formula *first, gmc_formula *second, int32_t max_states,
                       int32_t max_auxiliary, gmc_search **search) {
    CLEAR_RESULT(search);
    BEGIN_CALL_ON(first);
    REQUIRE_HANDLE(ctx, second);
    REQUIRE(ctx, search);
    *search =
        gmc_search_ref(search_by_size(question_new(first, second), max_states, max_auxiliary));
    return END_CALL();
}

static gmc_model *listed_frame(gmc_model *frame) {
    if (frame->listed)
        return frame;
    if (frame->symbolic->fairness.count)
        raise_error(context_of(frame), GMC_ERROR_UNSUPPORTED,
                    "validity on a frame with fairness constraints is not supported");
    return symbolic_enumerate(frame);
}

/* Whatever does not depend on the valuation is settled by an ordinary check. */
static void check_frame(const question *q) {
    gmc_logic *logic = formula_logic(q->formulas[0]);
    for (uint32_t i = 0; i < q->declared_letters; i++) {
        const char *name = names_at(&q->letters, i);
        if (model_find_letter(q->frame, name) == NO_INDEX)
            raise_error(q->ctx, GMC_ERROR_NAME,
                        "the frame has no letter '%s', which the logic %s declares", name,
                        logic_name(logic));
    }
    formula_on_model(frame_with_letters(q, q->declared_letters), q->formulas[0]);
}

gmc_status gmc_valid(gmc_model *frame, gmc_formula *formula, gmc_search **search) {
    CLEAR_RESULT(search);
    BEGIN_CALL_ON(frame);
    REQUIRE_HANDLE(ctx, formula);
    REQUIRE(ctx, search);
    question q = question_new(formula, NULL);
    q.frame = object_hold(scratch(ctx), listed_frame(frame));
    check_frame(&q);
    gmc_search *made = NEW_OBJECT(scratch(ctx), gmc_search);
    made->max_states = q.frame->listed->state_count;
    made->max_auxiliary = q.frame->listed->element_count - made->max_states;
    if (try_shape(&q, (shape){made->max_states, made->max_auxiliary, 0}, made) != GMC_OK)
        raise_again(ctx);
    if (!made->has_judged)
        raise_error(
            ctx, GMC_ERROR_INPUT,
            "there is no state to judge: the logic designates none, or allows no valuation");
    *search = gmc_search_ref(made);
    return END_CALL();
}

DEFINE_REF_AND_UNREF(gmc_search)

bool gmc_search_found(const gmc_search *search) {
    return search && search->model;
}

gmc_model *gmc_search_model(const gmc_search *search) {
    return search ? search->model : NULL;
}

const char *gmc_search_state(const gmc_search *search) {
    return search ? search->state : NULL;
}

bool gmc_search_first_holds(const gmc_search *search) {
    return search && search->first_holds;
}

uint32_t gmc_search_max_states(const gmc_search *search) {
    return search ? search->max_states : 0;
}

uint32_t gmc_search_max_auxiliary(const gmc_search *search) {
    return search ? search->max_auxiliary : 0;
}
