/* Reachability between equations, a set at a time. A least system spreads truth from `true_at`, and
 * a greatest one falsity from `false_at`. */
#include "base/bits.h"
#include "base/progress.h"
#include "eval/equations.h"

static set *seed_of(const equations *system, const equation *e) {
    return system->is_least ? e->true_at : e->false_at;
}

static set *blocked_in(const equations *system, const equation *e) {
    return system->is_least ? e->false_at : e->true_at;
}

/* Whether one move is always enough to spread. With a single move that stays, some is all. */
static bool is_reachability(evaluator *v, const equations *system) {
    uint32_t *weights = NEW_ARRAY(v->memory, uint32_t, system->unknowns.count);
    for (size_t i = 0; i < system->moves.count; i++) {
        const move *m = &system->moves.at[i];
        weights[m->from] += m->relation || m->source_guard ? 2 : 1;
    }
    bool spreads = system->last_rank == 0;
    for (size_t i = 0; i < system->unknowns.count; i++)
        spreads &= system->unknowns.at[i].is_universal != system->is_least || weights[i] == 1;
    pool_release(v->memory, weights, system->unknowns.count * sizeof *weights);
    return spreads;
}

/* Where the move may start. */
static set *sources_of(evaluator *v, const equations *system, const move *m) {
    set *blocked = set_ref(blocked_in(system, &system->unknowns.at[m->from]));
    return m->source_guard ? set_minus(v, set_ref(m->source_guard), blocked)
           : blocked       ? set_not(v, blocked)
                           : NULL;
}

static set *step_back(evaluator *v, const move *m, set *sources, set *targets) {
    if (m->relation)
        targets = v->ops->follow(v, m->relation, targets, set_ref(m->target_guard));
    return set_and(v, targets, set_ref(sources));
}

static set *reach_at_once(evaluator *v, const equations *system, reach_fn reach, set *sources) {
    const move *m = &system->moves.at[0];
    set *seed = seed_of(system, &system->unknowns.at[0]);
    if (system->moves.count != 1 || m->to != 0 || !m->relation || !seed)
        return NULL;
    set *inner = reach(v, m->relation, set_and(v, set_ref(seed), set_ref(m->target_guard)),
                       set_and(v, set_ref(sources), set_ref(m->target_guard)));
    if (!inner)
        return NULL;
    set *result = set_or(v, set_ref(seed), set_ref(inner));
    /* A path may start outside the target guard. */
    set *passed = m->target_guard ? set_or(v, set_ref(m->target_guard), set_ref(seed)) : NULL;
    set *starts = sources ? set_ref(sources) : v->ops->constant(v, true);
    if (passed && !v->ops->is_subset(v, starts, passed))
        result = set_or(v, result, step_back(v, m, sources, set_ref(inner)));
    set_unref(v, starts);
    set_unref(v, passed);
    set_unref(v, inner);
    return result;
}

typedef struct spreading {
    set *sources;
    set *pending; /* what has reached the move's target since the move was last taken */
    struct spreading *next_arrival; /* at the same equation */
} spreading;

typedef struct progress {
    set *reached;
    spreading *first_arrival;
} progress;

static void add_reached(evaluator *v, progress *p, set *fresh, const spreading *moves,
                        uint64_t *due) {
    for (spreading *s = p->first_arrival; s; s = s->next_arrival) {
        spend(v->ctx, 1);
        s->pending = set_or(v, s->pending, set_ref(fresh));
        bits_add(due, (size_t)(s - moves));
    }
    p->reached = set_or(v, p->reached, set_ref(fresh));
}

/* Each move sees at once what the moves before it found, which takes fewer rounds. */
static set *spread(evaluator *v, const equations *system, spreading *moves) {
    size_t count = system->moves.count;
    progress *at = NEW_ARRAY(v->memory, progress, system->unknowns.count);
    uint64_t *due = bits_new(v->memory, count);
    for (size_t i = 0; i < count; i++) {
        progress *target = &at[system->moves.at[i].to];
        moves[i].next_arrival = target->first_arrival;
        target->first_arrival = &moves[i];
    }
    for (size_t i = 0; i < system->unknowns.count; i++)
        if (seed_of(system, &system->unknowns.at[i]))
            add_reached(v, &at[i], seed_of(system, &system->unknowns.at[i]), moves, due);
    for (; bits_next(due, count, 0) < count; v->ctx->task_done++) {
        spend(v->ctx, bits_words(count));
        FOR_EACH_BIT (i, due, count) {
            const move *m = &system->moves.at[i];
            set *frontier = moves[i].pending;
            moves[i].pending = NULL;
            bits_remove(due, i);
            spend(v->ctx, 4);
            set *fresh = set_minus(v, step_back(v, m, moves[i].sources, frontier),
                                   set_ref(at[m->from].reached));
            if (!v->ops->is_empty(v, fresh))
                add_reached(v, &at[m->from], fresh, moves, due);
            set_unref(v, fresh);
        }
    }
    set *result = at[0].reached ? at[0].reached : v->ops->constant(v, false);
    for (size_t i = 1; i < system->unknowns.count; i++)
        set_unref(v, at[i].reached);
    pool_release(v->memory, due, bits_words(count) * sizeof *due);
    pool_release(v->memory, at, system->unknowns.count * sizeof *at);
    return result;
}

set *solve_by_frontiers(evaluator *v, const equations *system, reach_fn reach) {
    if (system->moves.count == 0 || !is_reachability(v, system))
        return NULL;
    spreading *moves = NEW_ARRAY(v->memory, spreading, system->moves.count);
    for (size_t i = 0; i < system->moves.count; i++)
        moves[i].sources = sources_of(v, system, &system->moves.at[i]);
    set *reached = reach_at_once(v, system, reach, moves[0].sources);
    if (!reached)
        reached = spread(v, system, moves);
    for (size_t i = 0; i < system->moves.count; i++)
        set_unref(v, moves[i].sources);
    pool_release(v->memory, moves, system->moves.count * sizeof *moves);
    return system->is_least ? reached : set_not(v, reached);
}
