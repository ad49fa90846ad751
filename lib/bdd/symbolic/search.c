/* Fixpoints along a route: layer by layer or by saturation and, where they are deep, by leaps. */
#include "bdd/symbolic/route.h"

#include "base/context.h"

enum {
    EARLY_LEAP = 4,    /* layers, if the route's last leap succeeded */
    WORK_PER_LEAP = 4, /* a leap may take this part of the work so far, which grows as many times */
    TELLING_SQUARINGS = 3,
    COSTLY_STEP = 4096,
    FIRST_LOCAL_LAYER = 8,
};

static quantifier *on_states(const layout *l, pool *p, unsigned current, unsigned next) {
    quantifier *q = quantifier_new(p);
    for (uint32_t bit = 0; bit < l->model->owners.count; bit++) {
        if (role_of(l, bit) != GMC_VARIABLE_STATE)
            continue;
        quantifier_add(q, l->variables[bit], current);
        quantifier_add(q, l->variables[bit] + 1, next);
    }
    return q;
}

/* The fixpoint by 1, 2, 4 and so on steps at once. The powers of a counter's relation are as small
 * as the relation; those of most others are not. */
static dd by_squaring(route *r, const search *s, pool *p, unsigned *squarings) {
    const layout *l = r->layout;
    manager *m = l->dds;
    quantifier *backward = on_states(l, p, ACTION_LIFT, ACTION_QUANTIFY);
    quantifier *step = s->is_image ? on_states(l, p, ACTION_QUANTIFY, ACTION_DROP) : backward;
    size_t mark = dd_mark(m);
    dd known = s->known;
    dd power = dd_product(m, s->is_greatest ? known : s->guard, r->pairs,
                          on_states(l, p, s->is_image ? ACTION_LIFT : 0, 0));
    for (;; power = dd_compose(m, power, power, backward), ++*squarings) {
        dd next = (s->is_greatest ? dd_and : dd_or)(m, known, dd_product(m, known, power, step));
        if (next == known || next == DD_UNKNOWN)
            return next;
        known = dd_release(m, mark, next);
        dd_root(m, power);
    }
}

/* Ends the search, if that takes little more work. */
static bool leap(route *r, search *s) {
    manager *m = r->layout->dds;
    pool *p = pool_child(r->layout->memory);
    size_t mark = dd_mark(m);
    uint64_t now = dd_work_done(m);
    bool could_reorder = dd_allow_reordering(m, false);
    dd_set_deadline(m, now + (now - s->start) / WORK_PER_LEAP + 4 * r->leap_work + COSTLY_STEP);
    if (r->pairs == DD_UNKNOWN && (r->pairs = route_pairs(r)) != DD_UNKNOWN)
        dd_keep(m, r->pairs);
    unsigned squarings = 0;
    dd fixpoint = dd_release(m, mark, by_squaring(r, s, p, &squarings));
    dd_set_deadline(m, 0);
    dd_allow_reordering(m, could_reorder);
    pool_destroy(p);
    /* One that found the search all but ended says nothing about the powers. */
    if (fixpoint == DD_UNKNOWN || squarings >= TELLING_SQUARINGS)
        r->leap_work = fixpoint == DD_UNKNOWN ? 0 : dd_work_done(m) - now + 1;
    s->start += dd_work_done(m) - now;
    s->next_leap = s->next_leap <= UINT32_MAX / WORK_PER_LEAP ? s->next_leap * WORK_PER_LEAP : 0;
    if (fixpoint != DD_UNKNOWN)
        s->known = fixpoint;
    return fixpoint != DD_UNKNOWN;
}

static void begin(const route *r, search *s) {
    uint64_t layers = r->layout->memory->ctx->options.leap_after;
    if (s->has_begun)
        return;
    s->has_begun = true;
    s->start = dd_work_done(r->layout->dds);
    if (!r->observed && layers <= UINT32_MAX)
        s->next_leap = r->leap_work && layers > EARLY_LEAP ? EARLY_LEAP : (uint32_t)layers;
}

static bool ends_by_leap(route *r, search *s) {
    return s->next_leap && ++s->layers >= s->next_leap && leap(r, s);
}

static bool saturate(route *r, search *s, uint64_t deadline) {
    for (;;) {
        dd closure = route_saturate(r, s, deadline);
        if (closure != DD_UNKNOWN) {
            s->known = closure;
            return true;
        }
        if (!s->saturated->is_deep)
            return false;
        if (leap(r, s)) {
            s->saturated->paused.count = 0;
            return true;
        }
    }
}

bool route_search(route *r, search *s, uint64_t deadline) {
    manager *m = r->layout->dds;
    bool saturates = route_saturates(r);
    begin(r, s);
    if (saturates && !r->shortcut.transitions.count)
        return saturate(r, s, deadline);
    size_t mark = dd_mark(m);
    while (s->frontier != DD_FALSE && s->known != s->guard && !ends_by_leap(r, s)) {
        dd found = saturates ? route_take_shortcut(r, s, deadline) : DD_FALSE;
        if (found == DD_UNKNOWN)
            return false;
        if (saturates)
            s->frontier = s->known = dd_or(m, s->known, found);
        found = route_step_within(r, s->is_image, s->frontier, s->guard, s->closed, deadline);
        if (found != DD_UNKNOWN) {
            found = dd_diff(m, found, s->known);
            s->known = dd_or(m, s->known, found);
            s->frontier = found == DD_FALSE ? found : dd_smaller(m, found, s->known);
        }
        dd_release(m, mark, s->known);
        dd_root(m, s->frontier);
        if (found == DD_UNKNOWN)
            return false;
    }
    return true;
}

/* What is lost next, found from the neighbours of what was lost last; or DD_UNKNOWN. */
static dd lost_nearby(route *r, const search *s, uint64_t deadline) {
    dd suspects = route_step_within(r, s->is_image, s->frontier, s->known, s->closed, deadline);
    dd kept = suspects;
    for (int back = 0; back < 2 && kept != DD_UNKNOWN; back++)
        kept = route_step_within(r, back ? s->is_image : !s->is_image, kept,
                                 back ? suspects : s->known, s->closed, deadline);
    return kept == DD_UNKNOWN ? kept : dd_diff(r->layout->dds, suspects, kept);
}

dd route_stay(route *r, bool is_image, dd guard, dd closed) {
    manager *m = r->layout->dds;
    search s = {is_image, guard, guard, guard, closed, .is_greatest = true};
    size_t mark = dd_mark(m);
    uint64_t whole_work = 0, next_local = FIRST_LOCAL_LAYER;
    begin(r, &s);
    for (uint64_t layer = 0; s.frontier != DD_FALSE && !ends_by_leap(r, &s); layer++) {
        dd lost = DD_UNKNOWN;
        if (layer >= next_local && whole_work >= COSTLY_STEP) {
            lost = lost_nearby(r, &s, dd_work_done(m) + whole_work);
            next_local = lost == DD_UNKNOWN ? layer + layer / 2 : 0;
        }
        if (lost == DD_UNKNOWN) {
            uint64_t start = dd_work_done(m);
            lost = dd_diff(m, s.known, route_step(r, is_image, s.known, DD_TRUE, closed));
            whole_work = dd_work_done(m) - start;
        }
        s.known = dd_release(m, mark, dd_diff(m, s.known, lost));
        s.frontier = dd_root(m, lost);
    }
    return s.known;
}
