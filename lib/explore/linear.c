/* Why a path formula fails on its lasso. The loop is unrolled until the past looks the same on each
 * further round, and each part of the formula gets a truth value at every moment. */
#include "explore/explanation.h"

#include "base/bits.h"
#include "base/call.h"
#include "base/progress.h"
#include "base/stack.h"

/* Moments times parts. Past this, the lasso stands alone. */
enum { MAX_TRUTH_VALUES = 50000000 };

typedef struct lasso {
    uint32_t *elements;
    uint32_t count, loop; /* the moment after the last is `loop` */
    const setting **moments;
    map truths;
} lasso;

static uint32_t later(const lasso *l, uint32_t moment) {
    return moment + 1 < l->count ? moment + 1 : l->loop;
}

static topic *at_moment(subject *s, expr *e, site *at, uint32_t moment) {
    const setting **in = &s->lasso->moments[moment];
    if (!*in) {
        setting *made = NEW(s->w.memory, setting);
        *made =
            (setting){.outer = s->outermost, .scope = s->outermost->scope, .moment = moment + 1};
        *in = made;
    }
    return topic_of(s, e, *in, at);
}

static bool is_true_at(const lasso *l, const expr *e, const uint64_t *const *operands,
                       const uint64_t *own, uint32_t moment) {
    switch (e->kind) {
    case GMC_EXPR_COMPLEMENT: return !bits_has(operands[0], moment);
    case GMC_EXPR_NEXT: return bits_has(operands[0], later(l, moment));
    case GMC_EXPR_PREVIOUS: return moment && bits_has(operands[0], moment - 1);
    case GMC_EXPR_UNTIL:
    case GMC_EXPR_SINCE:
        return bits_has(operands[1], moment) ||
               (bits_has(operands[0], moment) &&
                (e->kind == GMC_EXPR_UNTIL ? bits_has(own, later(l, moment))
                                           : moment && bits_has(own, moment - 1)));
    default:
        for (uint32_t i = 0; i < e->count; i++)
            if (bits_has(operands[i], moment) != (e->kind == GMC_EXPR_PAGE))
                return e->kind != GMC_EXPR_PAGE;
        return e->kind == GMC_EXPR_PAGE;
    }
}

DEEPER2(uint64_t *, truths_of, subject *, expr *)

static uint64_t *truths_of(subject *s, expr *e) {
    if (stack_is_low(e->ctx))
        return truths_of_deeper(e->ctx, s, e);
    lasso *l = s->lasso;
    uint64_t *own = map_get(&l->truths, e, NULL);
    if (own)
        return own;
    own = bits_new(s->w.memory, l->count);
    const uint64_t **operands = NEW_ARRAY(scratch(e->ctx), const uint64_t *, e->count + 1);
    for (uint32_t i = 0; e->speaks_of_paths && i < e->count; i++)
        operands[i] = truths_of(s, e->operands[i]);
    topic *of_states = e->speaks_of_paths ? NULL : topic_of(s, e, s->outermost, NULL);
    /* `until` looks ahead, so it goes backwards, and twice for the sake of the loop. */
    bool is_until = e->kind == GMC_EXPR_UNTIL;
    for (size_t i = 0; i < (size_t)l->count << is_until; i++) {
        uint32_t moment = (uint32_t)(is_until ? l->count - 1 - i % l->count : i);
        spend(e->ctx, 2);
        if (of_states ? topic_holds(s, of_states, l->elements[moment])
                      : is_true_at(l, e, operands, own, moment))
            bits_add(own, moment);
    }
    return map_put(&l->truths, e, NULL, own);
}

bool holds_on_lasso(subject *s, const topic *t) {
    return bits_has(truths_of(s, t->e), t->in->moment - 1);
}

typedef struct census {
    size_t parts, past_operators;
} census;

static bool count_part(void *user, expr *part) {
    census *c = user;
    c->parts++;
    c->past_operators += part->kind == GMC_EXPR_PREVIOUS || part->kind == GMC_EXPR_SINCE;
    return part->speaks_of_paths;
}

void stop_for_path_formula(subject *s, walk *path, uint32_t start, site *whole) {
    census c = {0};
    visit_parts(whole->e, count_part, &c);
    size_t period = path->steps.count - path->loop;
    size_t count = path->steps.count + c.past_operators * period;
    if (count > MAX_TRUTH_VALUES / c.parts)
        return;
    pool *p = s->w.memory;
    lasso *l = s->lasso = NEW(p, lasso);
    *l = (lasso){NEW_ARRAY(p, uint32_t, count),
                 (uint32_t)count,
                 (uint32_t)(count - period),
                 NEW_ARRAY(p, const setting *, count),
                 {.memory = p}};
    for (size_t i = 0; i < count; i++, spend(p->ctx, 1))
        l->elements[i] = i < path->steps.count ? element_after(start, path->steps.at, i)
                                               : l->elements[i - period];
    vec_push(p, &path->stops, (stop){at_moment(s, whole->e, whole, 0), 0, false});
}

static void pursue_at(opening *o, goal g, expr *e, uint32_t moment) {
    spend(e->ctx, 4);
    g.at = spot_at(o->s->lasso->elements[moment]);
    pursue(o, goal_for(g, at_moment(o->s, e, g.topic->site, moment)));
}

/* The next moment that the operator looks at, or NO_INDEX. */
static uint32_t onwards(const lasso *l, const expr *e, uint32_t moment) {
    return e->kind == GMC_EXPR_NEXT || e->kind == GMC_EXPR_UNTIL ? later(l, moment) : moment - 1;
}

/* The moment that decides comes first, and then those on the way to it. */
static void unfold_span(opening *o, goal g, uint32_t now) {
    const lasso *l = o->s->lasso;
    expr *e = g.topic->e, *deciding = e->operands[g.truth], *lasting = e->operands[!g.truth];
    const uint64_t *decides = truths_of(o->s, deciding);
    uint32_t most =
        e->kind == GMC_EXPR_SINCE ? now + 1 : l->count - (now < l->loop ? now : l->loop);
    uint32_t end = now, length = 0;
    for (; length < most && bits_has(decides, end) != g.truth; length++)
        end = onwards(l, e, end);
    if (length < most)
        pursue_at(o, g, deciding, end);
    length += length < most && !g.truth;
    for (uint32_t moment = now; length--; moment = onwards(l, e, moment))
        pursue_at(o, g, lasting, moment);
}

void unfold_tense(opening *o, goal g) {
    const expr *e = g.topic->e;
    uint32_t now = g.topic->in->moment - 1, next = onwards(o->s->lasso, e, now);
    if (e->count == 2)
        unfold_span(o, g, now);
    else if (next == NO_INDEX)
        add_remark(o, g.at, "the path starts here");
    else
        pursue_at(o, g, e->operands[0], next);
}
