/* One step down a neat expression: the goals that are enough for a goal. */
#include "explore/explanation.h"

#include "base/call.h"
#include "base/progress.h"

static void pursue_near(opening *o, goal g, expr *e) {
    pursue(o, goal_for(g, topic_near(o->s, g.topic, e)));
}

/* Closed operands come first: they end the recursion of any fixpoint around. */
static expr *deciding_operand(opening *o, goal g) {
    const expr *e = g.topic->e;
    uint32_t left = e->count;
    for (int is_closed = 1; is_closed >= 0; is_closed--)
        for (uint32_t i = 0; i < e->count; i++)
            if (expr_is_closed(e->operands[i]) == is_closed &&
                (--left == 0 || topic_holds(o->s, topic_near(o->s, g.topic, e->operands[i]),
                                            g.at.element) == g.truth))
                return e->operands[i];
    return NULL;
}

static void unfold_junction(opening *o, goal g) {
    const expr *e = g.topic->e;
    if (!e->count && g.at.route && !g.at.is_of_every)
        add_reason(o->x, o, GMC_REASON_PATH, "", g.at);
    if ((e->kind == GMC_EXPR_PAGE) != g.truth)
        pursue_near(o, g, deciding_operand(o, g));
    else
        for (uint32_t i = 0; i < e->count; i++)
            pursue_near(o, g, e->operands[i]);
}

void note_dead_end(opening *o, goal g, expr *relation) {
    site *part = relation->kind == GMC_EXPR_ANY ? NULL : site_part(o->s, g.topic->site, relation);
    size_t number =
        add_reason(o->x, o, GMC_REASON_DEAD_END,
                   part ? site_text(o->s, part) : short_expr_text(o->s->w.memory, relation), g.at);
    reason_node *made = o->x->reasons.at[number];
    made->flags |= g.topic->in != o->s->outermost ? GMC_REASON_IS_LOCAL : 0;
    made->note = setting_domain(o->s, g.topic->in) ? "in the submodel" : NULL;
}

/* The elements of the submodel at which `t` is `truth`. */
static gmc_set *where(subject *s, topic *t, const setting *in, bool truth) {
    gmc_set *domain = setting_domain(s, in);
    if (!domain && truth)
        return topic_value(s, t);
    expr *there = topic_signed(s, t, truth);
    return world_value(&s->w, domain ? make_and(world_given(&s->w, domain), there) : there);
}

static void pursue_witness(opening *o, goal g, topic *target) {
    subject *s = o->s;
    uint32_t number = way_of(s, g.topic->e->operands[0], g.topic->in);
    crowd c = crowd_of_successors(&s->w, scratch(s->w.ctx), s->ways.at[number].bound, g.at.element,
                                  where(s, target, g.topic->in, true));
    uint32_t witness = c.elements ? world_pick(&s->w, c.elements, g.at.element) : c.list.at[0];
    vec_release(scratch(s->w.ctx), &c.list);
    g.at = spot_after(o->x, g.at, (step){number, witness});
    pursue(o, goal_for(g, target));
}

static bool find_test(void *found, expr *part) {
    *(bool *)found |= part->kind == GMC_EXPR_TEST;
    return !*(bool *)found;
}

/* A relation that leads nowhere is reason enough, unless a test is what stops it. */
static bool leads_nowhere(opening *o, goal g) {
    expr *relation = g.topic->e->operands[0];
    if (g.is_recurring || is_derived(g.topic->e) || relation->kind == GMC_EXPR_STAR)
        return false;
    bool has_test = false;
    visit_parts(relation, find_test, &has_test);
    return !has_test &&
           !topic_holds(o->s, topic_near(o->s, g.topic, expr_unary(GMC_EXPR_FOLLOW, relation)),
                        g.at.element);
}

/* The successors that the nearest `within`s have taken away, and why. */
static void pursue_removed(opening *o, goal g, uint32_t along) {
    enum { MOST_SUBMODELS = 3 };
    int seen = 0;
    for (const setting *in = g.topic->in; in && seen < MOST_SUBMODELS; in = in->outer) {
        if (in->name || !in->source)
            continue;
        seen++;
        world *w = &o->s->w;
        expr *removed = make_and(scope_domain(in->outer->scope), make_not(scope_domain(in->scope)));
        pursue_round(o, (round_of_goals){.pattern = {in->source, false, true, g.at, NULL},
                                         .way = along,
                                         .among = world_value(w, removed)});
    }
}

static void pursue_successors(opening *o, goal g, topic *target) {
    uint32_t along = way_of(o->s, g.topic->e->operands[0], g.topic->in);
    pursue_round(o, (round_of_goals){.pattern = goal_for(g, target),
                                     .way = along,
                                     .among = setting_domain(o->s, g.topic->in)});
    if (!g.is_recurring)
        pursue_removed(o, g, along);
}

static void unfold_follow(opening *o, goal g) {
    subject *s = o->s;
    expr *relation = g.topic->e->operands[0], *rewritten = follow_rewritten(s, g.topic);
    topic *target = topic_near(s, g.topic, follow_target(s, g.topic->e));
    if (rewritten && g.truth) {
        unfold_by_path(o, g);
    } else if (g.truth) {
        pursue_witness(o, g, target);
    } else if (!rewritten) {
        pursue_successors(o, g, target);
    } else if (leads_nowhere(o, g)) {
        note_dead_end(o, g, relation);
    } else {
        g.is_recurring |= relation->kind == GMC_EXPR_STAR;
        pursue_near(o, g, rewritten);
    }
}

static void unfold_atleast(opening *o, goal g) {
    subject *s = o->s;
    expr *const *parts = g.topic->e->operands;
    size_t needed = (size_t)parts[0]->number;
    if (!needed) {
        add_remark(o, g.at, "no successor is needed");
        return;
    }
    topic *target = topic_near(s, g.topic, parts[2]);
    round_of_goals r = {.pattern = goal_for(g, target),
                        .way = way_of(s, parts[1], g.topic->in),
                        .among = where(s, target, g.topic->in, g.truth),
                        .most = g.truth ? needed : 0,
                        .is_witness = g.truth};
    r.pattern.is_recurring = true;
    if (!g.truth && !g.is_recurring) {
        crowd counted = crowd_of_successors(&s->w, scratch(s->w.ctx), s->ways.at[r.way].bound,
                                            g.at.element, where(s, target, g.topic->in, true));
        add_remark(o, g.at,
                   pool_format(memory_of(o->x), "the successors that count are %s, fewer than %zu",
                               crowd_size(&s->w, &counted), needed));
    }
    pursue_round(o, r);
}

typedef struct signed_expr {
    expr *e;
    bool truth;
} signed_expr;

/* Whether the top of an open expression leaves no choice among its open parts. */
static bool is_forced(const expr *e, bool truth) {
    uint32_t open = 0;
    for (uint32_t i = 0; i < e->count; i++)
        open += !expr_is_closed(e->operands[i]);
    switch (e->kind) {
    case GMC_EXPR_VARIABLE:
    case GMC_EXPR_COMPLEMENT:
    case GMC_EXPR_MU:
    case GMC_EXPR_NU: return true;
    case GMC_EXPR_PAGE:
    case GMC_EXPR_BOOK: return open <= 1 || (e->kind == GMC_EXPR_PAGE) == truth;
    case GMC_EXPR_FOLLOW: return open <= 1 && !truth && expr_is_closed(e->operands[0]);
    default: return false;
    }
}

/* Without a choice there is one way to unfold, and as the fixpoint is known, that way ends. */
static bool leaves_choice(expr *body, bool truth) {
    pool *p = scratch(body->ctx);
    map seen = {.memory = p};
    VEC(signed_expr) waiting = {0};
    vec_push(p, &waiting, (signed_expr){body, truth});
    while (waiting.count) {
        signed_expr next = vec_pop(&waiting);
        spend(p->ctx, 2);
        if (expr_is_closed(next.e) || map_find(&seen, (uintptr_t)next.e, next.truth))
            continue;
        map_store(&seen, (uintptr_t)next.e, next.truth, 1);
        if (!is_forced(next.e, next.truth))
            return true;
        for (uint32_t i = 0; i < next.e->count; i++)
            vec_push(p, &waiting,
                     (signed_expr){next.e->operands[i],
                                   next.truth != (next.e->kind == GMC_EXPR_COMPLEMENT)});
    }
    return false;
}

/* A least fixpoint that holds, or a greatest one that fails, must not rest on itself: each
 * unfolding goes down to an earlier approximation. */
static void unfold_body(opening *o, goal g, topic *fixpoint) {
    bool must_end = (fixpoint->e->kind == GMC_EXPR_MU) == g.truth;
    if (must_end && !fixpoint->rings.count && !fixpoint->is_forced)
        fixpoint->is_forced = !leaves_choice(fixpoint->e->operands[1], g.truth);
    bool takes_rings = must_end && !fixpoint->is_forced;
    g.is_recurring = true;
    topic *body = takes_rings ? topic_ring(o->s, fixpoint, g.at.element, g.truth)
                              : topic_inside(o->s, fixpoint);
    if (body)
        pursue(o, goal_for(g, body));
    else
        postpone(o, g);
}

static void unfold_name(opening *o, goal g) {
    const setting *in = setting_find(g.topic->in, g.topic->e);
    if (in && in->source && in->value)
        unfold_body(o, g, in->source);
    else if (in && in->source)
        pursue(o, goal_for(g, in->source));
}

static void unfold_within(opening *o, goal g) {
    subject *s = o->s;
    topic *kept = topic_near(s, g.topic, g.topic->e->operands[0]);
    bool is_state = topic_holds(s, topic_near(s, g.topic, expr_leaf(s->w.ctx, GMC_EXPR_STATE, 0)),
                                g.at.element);
    bool is_kept = !is_state || g.truth || topic_holds(s, kept, g.at.element);
    if (is_state)
        pursue(o, (goal){kept, is_kept, g.is_recurring, g.at, NULL});
    if (is_kept)
        pursue(o, goal_for(g, topic_inside(s, g.topic)));
}

void unfold(opening *o, goal g) {
    expr *e = g.topic->e;
    if (unfold_fair_always(o, g))
        return;
    switch (e->kind) {
    case GMC_EXPR_COMPLEMENT: g.truth = !g.truth; /* fall through */
    case GMC_EXPR_NOMINAL: pursue_near(o, g, e->operands[0]); break;
    case GMC_EXPR_PAGE:
    case GMC_EXPR_BOOK: unfold_junction(o, g); break;
    case GMC_EXPR_FOLLOW: unfold_follow(o, g); break;
    case GMC_EXPR_ATLEAST: unfold_atleast(o, g); break;
    case GMC_EXPR_DRAFT:
    case GMC_EXPR_ARC_NO: unfold_draft(o, g); break;
    case GMC_EXPR_LETTER:
    case GMC_EXPR_VARIABLE: unfold_name(o, g); break;
    case GMC_EXPR_MU:
    case GMC_EXPR_NU:
        if (!unfold_by_path(o, g))
            unfold_body(o, g, g.topic);
        break;
    case GMC_EXPR_HERE: pursue(o, goal_for(g, topic_here(o->s, g.topic, g.at.element))); break;
    case GMC_EXPR_WITHIN: unfold_within(o, g); break;
    case GMC_EXPR_LET: pursue(o, goal_for(g, topic_inside(o->s, g.topic))); break;
    case GMC_EXPR_NEXT:
    case GMC_EXPR_UNTIL:
    case GMC_EXPR_PREVIOUS:
    case GMC_EXPR_SINCE: unfold_tense(o, g); break;
    case EXPR_GIVEN:
        if (!g.truth)
            add_remark(o, g.at, "no fair path starts here");
        break;
    default: break;
    }
}
