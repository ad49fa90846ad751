/* The trace of an explanation: its witnesses, joined from the root down. */
#include "explore/explanation.h"

#include "base/call.h"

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

/* The trace shares the steps of its pieces, which may be millions. */
static spot joined(gmc_explanation *x, spot so_far, const route *piece) {
    return piece ? spot_along(x, so_far, route_steps(memory_of(x), piece), piece->total) : so_far;
}

size_t make_trace(gmc_explanation *x) {
    reason_node *r = x->reasons.at[0];
    spot whole = joined(x, spot_at(r->at.start), r->at.route);
    size_t loop = GMC_NO_REASON;
    for (int opened = 0; loop == GMC_NO_REASON && (r = next_piece(x, r, &opened));) {
        if (r->kind == GMC_REASON_LASSO)
            loop = route_length(whole.route) + r->loop;
        whole = joined(x, whole, r->at.route);
    }
    size_t number =
        add_reason(x, NULL, loop == GMC_NO_REASON ? GMC_REASON_PATH : GMC_REASON_LASSO, "", whole);
    x->reasons.at[number]->loop = loop;
    return number;
}
