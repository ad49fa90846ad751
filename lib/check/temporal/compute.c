/* Both distances are found forwards, where the sets stay among those that the start reaches. Each
 * step is a call of its own, so that its sets do not pile up. */
#include "check/temporal/compute.h"

#include "base/call.h"

typedef struct walk {
    gmc_model *model;
    expr *open;        /* the fair states outside the goal */
    expr *goal;        /* the fair states in it */
    gmc_set *frontier; /* where the paths of the current length are, short of the goal */
    gmc_set *seen;
    uint64_t length;
    uint64_t last_news; /* the last length at which a new state was seen */
    bool is_closed;     /* the frontier has the longer paths' states too */
    const char *answer; /* unless it is `length` */
    bool is_over;
} walk;

static bool is_empty(const walk *w, expr *e) {
    return gmc_set_is_empty(evaluate(w->model, e, NULL));
}

static void replace(const walk *w, gmc_set **held, expr *e) {
    gmc_set *old = *held;
    *held = gmc_set_ref(evaluate(w->model, e, NULL));
    gmc_set_unref(old);
}

static void release(void *argument) {
    walk *w = argument;
    gmc_set_unref(w->frontier);
    gmc_set_unref(w->seen);
}

static gmc_status step_to_nearest(walk *w) {
    BEGIN_CALL_ON(w->model);
    expr *seen = expr_given(w->seen);
    expr *later = expr_given(evaluate(w->model, successors(expr_given(w->frontier)), NULL));
    w->is_over = !is_empty(w, make_and(later, w->goal));
    replace(w, &w->frontier, make_and(make_and(later, w->open), make_not(seen)));
    replace(w, &w->seen, make_or(seen, expr_given(w->frontier)));
    if (!w->is_over && gmc_set_is_empty(w->frontier))
        w->answer = "infinity";
    return END_CALL();
}

static expr *forward_closure(const walk *w, expr *seed) {
    expr *x = expr_named(seed->ctx, GMC_EXPR_VARIABLE, "X", 1);
    return make_binder(GMC_EXPR_MU, x, make_or(seed, make_and(w->open, successors(x))));
}

/* The frontiers of a cycle may take very long to repeat. So once they have brought nothing new for
 * a while, they are closed under steps; after that they can only shrink, or stay for ever. */
static gmc_status step_to_farthest(walk *w) {
    BEGIN_CALL_ON(w->model);
    expr *before = expr_given(w->frontier), *seen = expr_given(w->seen);
    replace(w, &w->frontier, make_and(successors(before), w->open));
    expr *after = expr_given(w->frontier);
    w->is_over = gmc_set_is_empty(w->frontier);
    if (w->is_closed) {
        if (is_empty(w, make_and(before, make_not(after))))
            w->answer = "infinity";
    } else if (w->last_news + 1 == w->length && !is_empty(w, make_and(after, make_not(seen)))) {
        replace(w, &w->seen, make_or(seen, after));
        w->last_news = w->length;
    } else if (w->length > 2 * w->last_news) {
        replace(w, &w->frontier, forward_closure(w, after));
        w->is_closed = true;
    }
    return END_CALL();
}

const char *compute_distance(const fair_paths *paths, expr *start, expr *goal, bool is_maximum) {
    pool *p = scratch(start->ctx);
    walk *w = NEW(p, walk);
    w->model = paths->model;
    pool_defer(p, release, w);
    start = expr_given(evaluate(w->model, make_and(start, paths->states), NULL));
    w->goal = expr_given(evaluate(w->model, make_and(goal, paths->states), NULL));
    if (is_empty(w, start) || is_empty(w, w->goal))
        return is_maximum ? "undefined" : "infinity";
    w->open = make_and(paths->states, make_not(w->goal));
    replace(w, &w->frontier, make_and(start, w->open));
    w->seen = gmc_set_ref(w->frontier);
    w->is_over =
        is_maximum ? gmc_set_is_empty(w->frontier) : !is_empty(w, make_and(start, w->goal));
    while (!w->is_over && !w->answer) {
        w->length++;
        if ((is_maximum ? step_to_farthest(w) : step_to_nearest(w)) != GMC_OK)
            raise_again(p->ctx);
    }
    return w->answer ? w->answer : pool_format(p, "%llu", (unsigned long long)w->length);
}
