/* The trace of an explanation: its witnesses, joined from the root down. */
#include "explore/explanation.h"

#include "base/call.h"
#include "base/progress.h"

/* How many reasons are looked at for the next piece, and how many are opened in all. */
enum { MAX_LOOKED_AT = 200, MAX_OPENED = 400 };

/* The first reason below `from` that goes on from its state by witnesses, or NULL. */
static reason_node *next_piece(gmc_explanation *x, reason_node *from, int *opened) {
    VEC(reason_node *) waiting = {0};
    pool *p = scratch(context_of(x));
    vec_push(p, &waiting, from);
    for (int looked = 0; waiting.count && looked < MAX_LOOKED_AT; looked++) {
        reason_node *r = vec_pop(&waiting);
        if (r != from && (r->flags & GMC_REASON_OF_EVERY || r->at.start != from->at.element))
            continue;
        if (r != from && r->at.route)
            return r;
        if (r->flags & GMC_REASON_IS_CUT && !r->opening && ++*opened < MAX_OPENED)
            open_once(x, r);
        /* The end of a path is its first child, and the point of a connective mostly its last. */
        for (size_t i = 0, count = r->children.count; i < count; i++)
            vec_push(p, &waiting, x->reasons.at[r->children.at[r->walk ? count - 1 - i : i]]);
    }
    return NULL;
}

size_t make_trace(gmc_explanation *x) {
    reason_node *root = x->reasons.at[0];
    walk *whole = NEW(memory_of(x), walk);
    whole->loop = GMC_NO_REASON;
    int opened = 0;
    for (reason_node *r = root; r;
         r = r->kind == GMC_REASON_LASSO ? NULL : next_piece(x, r, &opened)) {
        const step *steps = route_steps(context_of(x), r->at.route);
        if (r->kind == GMC_REASON_LASSO)
            whole->loop = whole->steps.count + r->loop;
        spend(context_of(x), route_length(r->at.route) / 4);
        for (size_t i = 0; i < route_length(r->at.route); i++)
            vec_push(memory_of(x), &whole->steps, steps[i]);
    }
    return add_walk(x, NULL, spot_at(root->at.start), whole);
}
