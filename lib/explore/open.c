/* Gives reasons their children, a few at a time. */
#include "explore/explanation.h"

#include "base/call.h"
#include "base/progress.h"

#include <string.h>
#include <sys/param.h>

/* One turn ends after this many children, or this much work that shows nothing. */
enum { CHILDREN_PER_TURN = 8, FUEL_PER_TURN = 2000, FUEL_PER_IMAGE = 100 };

void pursue(opening *o, goal g) {
    vec_push(o->memory, &o->goals, g);
}

void postpone(opening *o, goal g) {
    pursue(o, g);
    o->resumes = true;
    o->fuel = -1;
}

void pursue_round(opening *o, round_of_goals r) {
    vec_push(o->memory, &o->rounds, r);
}

/* Its goals are taken in the order in which they were made. */
static void unfold_in_order(opening *o, goal g) {
    size_t first = o->goals.count;
    unfold(o, g);
    for (size_t last = o->goals.count; first + 1 < last; first++) {
        goal early = o->goals.at[first];
        o->goals.at[first] = o->goals.at[--last];
        o->goals.at[last] = early;
    }
}

static bool is_shown(const opening *o, const expr *e) {
    if (o->x->detail == GMC_DETAIL_NEAT)
        return !is_derived(e) && e->kind != EXPR_GIVEN;
    return e->kind == GMC_EXPR_LETTER || e->kind == GMC_EXPR_STATE;
}

static bool names_point(const topic *t) {
    return t->e->kind == GMC_EXPR_VARIABLE && !setting_find(t->in, t->e)->source;
}

static void settle(opening *o, goal g) {
    topic *t = g.topic;
    if (g.pins || o->resumes) {
        o->resumes = false;
        unfold_in_order(o, g);
        return;
    }
    if (map_find(&o->seen, (uintptr_t)t, g.at.element))
        return;
    map_store(&o->seen, (uintptr_t)t, g.at.element, 1);
    site *part = site_part(o->s, t->site, t->e);
    if (part)
        add_claim(o->x, o, GMC_REASON_FORMULA, goal_for(g, topic_of(o->s, t->e, t->in, part)));
    else if (is_shown(o, t->e) || names_point(t))
        add_claim(o->x, o, GMC_REASON_EXPRESSION, g);
    else
        unfold_in_order(o, g);
}

/* Where a round starts at the reason's own state, the reason says how many it takes in. */
static void describe_round(opening *o, const round_of_goals *r, const char *count) {
    reason_node *whole = o->reason;
    if (!whole->topic || whole->children.count || o->next_round || r->pattern.at.route)
        return;
    whole->extent = strcmp(count, "1") == 0 ? "one successor"
                                            : pool_format(memory_of(o->x), "%s successors", count);
}

/* Along a transitive relation, a round takes in the rounds of all its members. */
static bool covers_its_members(const opening *o, const round_of_goals *r) {
    return r->pattern.is_recurring && !r->among && has_transitive_form(o->s->ways.at[r->way].bound);
}

static void start_round(opening *o, round_of_goals *r) {
    world *w = &o->s->w;
    r->has_started = true;
    o->fuel -= w->model->symbolic ? FUEL_PER_IMAGE : 1;
    if (r->node) {
        r->crowd = crowd_of_set(w, o->memory, r->among);
        return;
    }
    if (covers_its_members(o, r) &&
        map_find(&o->covered, (uintptr_t)r->pattern.topic, r->pattern.at.element) == r->way + 1)
        return;
    way along = o->s->ways.at[r->way];
    r->crowd = crowd_of_successors(w, o->memory, along.bound, r->pattern.at.element, r->among);
    if (r->pattern.is_recurring)
        return;
    const char *count = crowd_size(w, &r->crowd);
    if (*count != '0')
        describe_round(o, r, count);
    else
        note_dead_end(o, r->pattern, along.written);
}

static void continue_round(opening *o) {
    round_of_goals *r = &o->rounds.at[o->next_round];
    if (!r->has_started)
        start_round(o, r);
    uint32_t element = crowd_next(&o->s->w, &r->crowd);
    bool is_last = r->most == 1;
    r->most -= r->most > 0;
    if (element == NO_INDEX || is_last) {
        vec_release(o->memory, &r->crowd.list);
        o->next_round++;
    }
    if (element == NO_INDEX)
        return;
    goal g = r->pattern;
    if (covers_its_members(o, r))
        map_store(&o->covered, (uintptr_t)g.topic, element, r->way + 1);
    if (!g.pins && map_find(&o->seen, (uintptr_t)g.topic, element))
        return;
    g.at = spot_after(o->x, g.at, (step){r->way, element});
    g.at.is_of_every |= !r->is_witness;
    if (r->node) {
        pin *pinned = NEW(o->memory, pin);
        *pinned = (pin){g.pins, r->node, g.at};
        g.pins = pinned;
    }
    pursue(o, g);
}

static void continue_walk(opening *o) {
    const walk *path = o->reason->walk;
    stop next = path->stops.at[o->next_stop++];
    uint32_t element = element_after(o->reason->walk_start, path->steps.at, next.position);
    pursue(o, (goal){next.topic, next.truth, false, spot_at(element), NULL});
}

static bool has_stops_left(const opening *o) {
    return o->reason->walk && o->next_stop < o->reason->walk->stops.count;
}

static void start_opening(gmc_explanation *x, reason_node *r) {
    if (r->opening)
        pool_destroy(r->opening->memory);
    r->opening = NULL;
    r->children.count = 0;
    pool *memory = pool_child(memory_of(x));
    opening *o = NEW(memory, opening);
    map empty = {.memory = memory};
    *o = (opening){x,
                   &x->s,
                   r,
                   memory,
                   .seen = empty,
                   .covered = empty,
                   .fuel = FUEL_PER_TURN,
                   .is_busy = true};
    r->opening = o;
    if (!r->topic)
        return;
    goal own = {r->topic, r->flags & GMC_REASON_HOLDS, false, spot_at(r->at.element), NULL};
    if (r->kind == GMC_REASON_FORMULA && !gmc_expr_name(r->topic->e))
        pursue(o, own);
    else
        unfold_in_order(o, own);
}

/* After an error in the last turn, the reason starts afresh. */
void open_once(gmc_explanation *x, reason_node *r) {
    if (!r->opening || r->opening->is_busy)
        start_opening(x, r);
    else
        r->opening->fuel = FUEL_PER_TURN;
    opening *o = r->opening;
    o->is_busy = true;
    size_t enough = r->children.count + CHILDREN_PER_TURN;
    for (;; o->fuel--) {
        spend(o->s->w.ctx, 8);
        if (o->goals.count && (o->fuel < 0 || r->children.count >= enough))
            break;
        if (o->goals.count) {
            settle(o, vec_pop(&o->goals));
        } else if (o->next_round < o->rounds.count) {
            continue_round(o);
        } else if (has_stops_left(o)) {
            continue_walk(o);
        } else {
            r->opening = NULL;
            r->flags &= ~(uint32_t)GMC_REASON_IS_CUT;
            pool_destroy(o->memory);
            return;
        }
    }
    o->is_busy = false;
}

/* Each of many successors may need a long search of its own, and one example is enough at first. */
static bool is_worth_opening(const gmc_explanation *x, const reason_node *r) {
    enum { CHEAP_VISITS = 100000 };
    return !r->opening && (!(r->flags & GMC_REASON_OF_EVERY) || x->s.w.visits < CHEAP_VISITS);
}

void open_below(gmc_explanation *x, size_t number, size_t count, bool is_thorough) {
    pool *p = scratch(context_of(x));
    VEC(reason_node *) queue = {0};
    map queued = {.memory = p}; /* how many children of each reason are in the queue, plus one */
    vec_push(p, &queue, x->reasons.at[number]);
    for (size_t next = 0; next < queue.count && count > 0; next++) {
        reason_node *r = queue.at[next];
        size_t before = x->reasons.count;
        size_t known = map_find(&queued, (uintptr_t)r, 0);
        spend(p->ctx, 4);
        if (r->flags & GMC_REASON_IS_CUT && (is_thorough || is_worth_opening(x, r))) {
            open_once(x, r);
            size_t added = x->reasons.count - before;
            count -= MIN(MAX(added, 1), count);
        }
        for (size_t i = known ? known - 1 : 0; i < r->children.count; i++)
            vec_push(p, &queue, x->reasons.at[r->children.at[i]]);
        if (is_thorough && r->flags & GMC_REASON_IS_CUT) {
            map_store(&queued, (uintptr_t)r, 0, r->children.count + 1);
            vec_push(p, &queue, r);
        }
    }
}
