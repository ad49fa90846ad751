/* Making reasons, and the routes to them. */
#include "explore/explanation.h"

#include "base/call.h"
#include "base/progress.h"

#include <string.h>

spot spot_along(gmc_explanation *x, spot from, const step *steps, size_t count) {
    if (!count)
        return from;
    route *r = NEW(memory_of(x), route);
    *r = (route){from.route, steps, count, route_length(from.route) + count};
    return (spot){from.start, steps[count - 1].to, r, from.is_of_every};
}

spot spot_after(gmc_explanation *x, spot from, step next) {
    step *kept = NEW(memory_of(x), step);
    *kept = next;
    return spot_along(x, from, kept, 1);
}

/* Those that come after `known`, which is a start of `r`. */
static const step *steps_after(pool *p, const route *r, const route *known) {
    if (r == known || r->before == known)
        return r == known ? NULL : r->steps;
    step *steps = pool_alloc_raw(p, r->total - route_length(known), sizeof *steps);
    for (; r != known; r = r->before) {
        spend(p->ctx, 1 + r->count / 8);
        memcpy(steps + route_length(r->before) - route_length(known), r->steps,
               r->count * sizeof *steps);
    }
    return steps;
}

const step *route_steps(pool *p, const route *r) {
    return steps_after(p, r, NULL);
}

stretch stretch_of(gmc_context *ctx, const spot *at, map *shown) {
    enum { MOST_REPEATED = 20 };
    const route *known = shown ? at->route : NULL;
    for (; known && !map_get(shown, known, NULL); known = known->before) {
        spend(ctx, 2);
        map_put(shown, known, NULL, shown);
    }
    if (route_length(known) <= MOST_REPEATED)
        known = NULL;
    return (stretch){known ? known->steps[known->count - 1].to : at->start,
                     steps_after(scratch(ctx), at->route, known),
                     route_length(at->route) - route_length(known), route_length(known)};
}

size_t add_reason(gmc_explanation *x, opening *o, gmc_reason_kind kind, const char *text, spot at) {
    reason_node *r = NEW(memory_of(x), reason_node);
    *r = (reason_node){.kind = kind,
                       .flags = at.is_of_every ? GMC_REASON_OF_EVERY : 0,
                       .text = text,
                       .at = at,
                       .loop = GMC_NO_REASON,
                       .same_as = GMC_NO_REASON};
    vec_push(memory_of(x), &x->reasons, r);
    if (o)
        vec_push(memory_of(x), &o->reason->children, x->reasons.count - 1);
    return x->reasons.count - 1;
}

static bool needs_no_reason(const gmc_explanation *x, gmc_reason_kind kind, const topic *t) {
    const expr *e = t->e->kind == GMC_EXPR_NOMINAL ? t->e->operands[0] : t->e;
    if (e->kind == GMC_EXPR_LETTER || e->kind == GMC_EXPR_VARIABLE) {
        const setting *in = setting_find(t->in, e);
        return !in || !in->source;
    }
    return !e->count && (kind == GMC_REASON_EXPRESSION || x->detail != GMC_DETAIL_NEAT);
}

static const char *change_of_model(const opening *o, goal g) {
    const topic *t = g.topic;
    const expr *outer = o && o->reason->topic ? o->reason->topic->in->scope : t->in->scope;
    if (outer == t->in->scope)
        return NULL;
    for (const setting *in = o->reason->topic->in; in; in = in->outer, spend(o->s->w.ctx, 1))
        if (in->scope == t->in->scope)
            return g.at.is_of_every && !g.truth && scope_domain(outer) != scope_domain(in->scope)
                       ? "so the submodel lacks it"
                       : "before the change";
    return scope_domain(outer) == scope_domain(t->in->scope) ? "after the change"
                                                             : "in the submodel";
}

size_t add_claim(gmc_explanation *x, opening *o, gmc_reason_kind kind, goal g) {
    topic *t = g.topic;
    if (kind == GMC_REASON_EXPRESSION && !t->text)
        t->text = short_expr_text(memory_of(x), t->e);
    size_t number = add_reason(
        x, o, kind, kind == GMC_REASON_FORMULA ? site_text(&x->s, t->site) : t->text, g.at);
    reason_node *r = x->reasons.at[number];
    r->topic = t;
    r->note = t->in->moment ? pool_format(memory_of(x), "step %u", t->in->moment - 1)
                            : change_of_model(o, g);
    r->flags |=
        (g.truth ? GMC_REASON_HOLDS : 0) | (t->in != x->s.outermost ? GMC_REASON_IS_LOCAL : 0);
    if (needs_no_reason(x, kind, t))
        return number;
    r->flags |= GMC_REASON_IS_CUT;
    uintptr_t key = (uintptr_t)t + kind, first = map_find(&x->claims, key, g.at.element);
    if (first) {
        r->same_as = first - 1;
        r->flags &= ~(uint32_t)GMC_REASON_IS_CUT;
    } else {
        map_store(&x->claims, key, g.at.element, number + 1);
    }
    return number;
}

size_t add_walk(gmc_explanation *x, opening *o, spot from, const walk *path) {
    bool is_lasso = path->loop != GMC_NO_REASON;
    spot end = spot_along(x, from, path->steps.at, path->steps.count);
    size_t number = add_reason(x, o, is_lasso ? GMC_REASON_LASSO : GMC_REASON_PATH, "", end);
    reason_node *r = x->reasons.at[number];
    r->walk = path;
    r->walk_start = from.element;
    r->loop = is_lasso ? route_length(from.route) + path->loop : GMC_NO_REASON;
    r->flags |= path->stops.count ? GMC_REASON_IS_CUT : 0;
    return number;
}

void add_remark(opening *o, spot at, const char *text) {
    add_reason(o->x, o, GMC_REASON_REMARK, text, at);
}

reason_node *require_reason(gmc_explanation *x, size_t number) {
    if (number >= x->reasons.count)
        raise_error(context_of(x), GMC_ERROR_MISUSE,
                    "there is no reason number %zu: the explanation has %zu", number,
                    x->reasons.count);
    return x->reasons.at[number];
}
