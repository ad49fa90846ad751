#include "check/temporal/compute.h"

#include "base/call.h"

#include <gmc/set.h>

typedef struct walk {
    gmc_model *model;
    expr *fair, *goal;
    gmc_set *frontier; /* the states that paths not yet at the goal are in */
    gmc_set *seen;
    bool is_maximum, is_over;
} walk;

static bool is_empty(gmc_model *model, expr *e) {
    return gmc_set_is_empty(evaluate(model, e, NULL));
}

static void replace(gmc_set **held, gmc_set *set) {
    gmc_set *old = *held;
    *held = gmc_set_ref(set);
    gmc_set_unref(old);
}

static void release(void *argument) {
    walk *w = argument;
    gmc_set_unref(w->frontier);
    gmc_set_unref(w->seen);
}

/* Each step is a call of its own, so that its sets do not pile up. */
static gmc_status advance(walk *w) {
    BEGIN_CALL_ON(w->model);
    expr *frontier = expr_given(w->frontier), *seen = expr_given(w->seen);
    if (w->is_maximum) {
        expr *later = make_and(make_and(successors(frontier), w->fair), make_not(w->goal));
        replace(&w->frontier, evaluate(w->model, later, NULL));
    } else if (is_empty(w->model, make_and(frontier, w->goal))) {
        gmc_set *fresh = evaluate(
            w->model, make_and(make_and(successors(frontier), w->fair), make_not(seen)), NULL);
        gmc_set *all =
            evaluate(w->model, expr_binary(GMC_EXPR_BOOK, seen, expr_given(fresh)), NULL);
        replace(&w->frontier, fresh);
        replace(&w->seen, all);
    } else {
        w->is_over = true;
    }
    return END_CALL();
}

/* Whether some path from `start` avoids the goal for ever, be it fair or not. */
static bool can_stall(const walk *w, expr *start) {
    fair_paths unconstrained = {.model = w->model};
    return !is_empty(
        w->model, make_and(start, fair_core(&unconstrained, make_and(w->fair, make_not(w->goal)))));
}

const char *compute_distance(const fair_paths *paths, expr *start, expr *goal, bool is_maximum) {
    gmc_model *model = paths->model;
    pool *p = scratch(start->ctx);
    gmc_set *starts = evaluate(model, make_and(start, paths->states), NULL);
    gmc_set *goals = evaluate(model, make_and(goal, paths->states), NULL);
    if (gmc_set_is_empty(starts) || gmc_set_is_empty(goals))
        return is_maximum ? "undefined" : "infinity";
    walk *w = NEW(p, walk);
    *w = (walk){model, paths->states, expr_given(goals), .is_maximum = is_maximum};
    pool_defer(p, release, w);
    if (is_maximum) {
        if (can_stall(w, expr_given(starts)))
            return "infinity";
        starts = evaluate(model, make_and(expr_given(starts), make_not(w->goal)), NULL);
    }
    replace(&w->frontier, starts);
    replace(&w->seen, starts);
    uint64_t length = 0;
    for (; !gmc_set_is_empty(w->frontier); length++) {
        if (advance(w) != GMC_OK)
            raise_again(p->ctx);
        if (w->is_over)
            break;
    }
    return is_maximum || w->is_over ? pool_format(p, "%llu", (unsigned long long)length)
                                    : "infinity";
}
