/* Moves are sorted by their top level. A move leaves the variables above that alone, so it is
 * applied to the nodes at its level and not to the whole set. */
#include "bdd/kernel.h"

#include <limits.h>
#include <stdlib.h>

enum { FEW_MOVES = 2, CHAINED_ROUNDS = 5 };

static int compare_tops(const void *a, const void *b) {
    int first = (*(move *const *)a)->top, second = (*(move *const *)b)->top;
    return (first > second) - (first < second);
}

static void prepare(manager *m, move_set *set) {
    if (set->first_operation && set->version == m->reorder.version)
        return;
    for (size_t i = 0; i < set->moves.count; i++) {
        move *v = set->moves.at[i];
        v->top = level_of(DD_TRUE);
        for (size_t j = 0; j < v->variables.count; j++)
            if (bddvar2level[v->variables.at[j]] < v->top)
                v->top = bddvar2level[v->variables.at[j]];
    }
    if (set->moves.count)
        qsort(set->moves.at, set->moves.count, sizeof(move *), compare_tops);
    set->first_operation = memo_new_operations(m, 2 * set->moves.count + 1);
    set->version = m->reorder.version;
}

static size_t next_level(const move_set *set, size_t first) {
    size_t next = first + 1;
    while (next < set->moves.count && set->moves.at[next]->top == set->moves.at[first]->top)
        next++;
    return next;
}

/* Replaces the top of the stack. */
static dd update(manager *m, dd f) {
    return vec_last(&m->stack) = f;
}

static dd take(manager *m, const move *v, dd from) {
    protect(m, from);
    for (size_t i = 0; i < v->stages.count; i++)
        from = update(m, kernel_product(m, from, v->stages.at[i].part, v->stages.at[i].actions));
    return unprotect(m, 1, from);
}

/* The top of the stack gains the part in `guard` of a move from `from`. */
static dd accumulate(manager *m, const move *v, dd from, dd guard) {
    dd known = vec_last(&m->stack);
    dd found = protect(m, take(m, v, from));
    found = update(m, kernel_and(m, found, guard));
    return update(m, unprotect(m, 1, kernel_or(m, known, found)));
}

typedef dd (*traversal)(manager *m, move_set *set, size_t first, dd from, dd guard);

/* Applies `self` to both halves, if `from` or `guard` starts above the moves from `first` on. */
static inline bool descend(manager *m, traversal self, move_set *set, size_t first, dd from,
                           dd guard, dd *result) {
    int level = level_of(from) < level_of(guard) ? level_of(from) : level_of(guard);
    if (level >= set->moves.at[first]->top)
        return false;
    bool in_from = level_of(from) == level, in_guard = level_of(guard) == level;
    dd low = protect(
        m, self(m, set, first, cofactor(from, in_from, false), cofactor(guard, in_guard, false)));
    dd high = self(m, set, first, cofactor(from, in_from, true), cofactor(guard, in_guard, true));
    *result = unprotect(m, 1, node_make(m, level, low, high));
    return true;
}

/* The top of the stack gains the moves of one level. What is still missing from `guard` shrinks as
 * it goes, and takes one operation a move, not two. */
static dd step_by_elimination(manager *m, const move_set *set, size_t first, dd from, dd guard) {
    dd missing = update(m, kernel_diff(m, guard, vec_last(&m->stack)));
    for (size_t i = first, next = next_level(set, first); i < next && missing != DD_FALSE; i++) {
        dd found = protect(m, take(m, set->moves.at[i], from));
        missing = update(m, unprotect(m, 1, kernel_diff(m, missing, found)));
    }
    return kernel_diff(m, guard, missing);
}

/* Along the moves from `first` on. */
static dd step(manager *m, move_set *set, size_t first, dd from, dd guard) {
    if (from == DD_FALSE || guard == DD_FALSE || first == set->moves.count)
        return DD_FALSE;
    uint32_t operation = set->first_operation + 2 * (uint32_t)first;
    dd result;
    if (memo_find(m, operation, from, guard, &result))
        return result;
    if (!descend(m, step, set, first, from, guard, &result)) {
        size_t next = next_level(set, first);
        result = protect(m, step(m, set, next, from, guard));
        if (guard != DD_TRUE && next - first > FEW_MOVES)
            result = step_by_elimination(m, set, first, from, guard);
        else
            for (size_t i = first; i < next; i++)
                result = accumulate(m, set->moves.at[i], from, guard);
        unprotect(m, 1, result);
    }
    return memo_store(m, operation, from, guard, result);
}

static dd saturate(manager *m, move_set *set, size_t first, dd seed, dd guard);

/* What a paused search had for this node, or else the closure under the lower moves. */
static progress begin_level(manager *m, move_set *set, size_t next, progress p) {
    if (set->paused.count) {
        progress saved = vec_last(&set->paused);
        if (saved.operation == p.operation && saved.seed == p.seed && saved.guard == p.guard)
            return vec_pop(&set->paused);
    }
    p.known = p.frontier = saturate(m, set, next, p.seed, p.guard);
    return p;
}

/* Closes under the lower moves after each round of this level's. The first rounds chain the moves
 * on all that is known, which keeps it regular; a long search goes on from its frontier alone. */
static dd close_level(manager *m, move_set *set, size_t first, progress start) {
    uint32_t chained_rounds = set->shuns_frontiers ? UINT32_MAX : CHAINED_ROUNDS;
    size_t next = next_level(set, first), mark = dd_mark(m), depth = set->running.count;
    progress p = begin_level(m, set, next, start);
    for (; p.frontier != DD_FALSE; p.round++) {
        bool chains = p.round < chained_rounds;
        m->stack.count = mark;
        set->running.count = depth;
        vec_push(set->memory, &set->running, p);
        protect(m, p.known);
        protect(m, p.frontier);
        if (set->most_rounds && p.round >= set->most_rounds) {
            set->is_deep = true;
            m->deadline = 1;
        }
        dd found = protect(m, chains ? p.known : DD_FALSE), before = p.known;
        for (size_t i = first; i < next; i++)
            found = accumulate(m, set->moves.at[i], chains ? found : p.frontier, p.guard);
        if (found == before)
            break;
        found = protect(m, saturate(m, set, next, found, p.guard));
        p.known = protect(m, chains ? found : kernel_or(m, before, found));
        p.frontier = p.round + 1 < chained_rounds ? p.known : kernel_diff(m, found, before);
    }
    m->stack.count = mark;
    set->running.count = depth;
    return p.known;
}

static dd saturate(manager *m, move_set *set, size_t first, dd seed, dd guard) {
    if (seed <= DD_TRUE || guard == DD_FALSE || seed == guard || first == set->moves.count)
        return seed;
    uint32_t operation = set->first_operation + 2 * (uint32_t)first + 1;
    dd result;
    if (memo_find(m, operation, seed, guard, &result))
        return result;
    if (!descend(m, saturate, set, first, seed, guard, &result))
        result = close_level(m, set, first, (progress){operation, 0, seed, guard, seed, seed});
    memo_store(m, operation, result, guard, result);
    return memo_store(m, operation, seed, guard, result);
}

typedef struct request {
    move_set *moves;
    dd from, guard;
} request;

static int serve_step(manager *m, const void *argument) {
    const request *r = argument;
    prepare(m, r->moves);
    return step(m, r->moves, 0, r->from, r->guard);
}

static int serve_saturation(manager *m, const void *argument) {
    const request *r = argument;
    prepare(m, r->moves);
    r->moves->running.count = 0;
    return saturate(m, r->moves, 0, r->from, r->guard);
}

dd moves_step(manager *m, move_set *moves, dd from, dd guard) {
    return dd_root(m, dd_perform(m, serve_step, &(request){moves, from, guard}));
}

dd moves_saturate(manager *m, move_set *moves, dd seed, dd guard, uint64_t deadline) {
    m->deadline = deadline ? deadline : UINT64_MAX;
    m->is_saturating = true;
    moves->is_deep = false;
    dd result = dd_perform(m, serve_saturation, &(request){moves, seed, guard});
    m->deadline = 0;
    m->is_saturating = false;
    if (result != DD_UNKNOWN)
        moves->paused.count = 0;
    while (moves->running.count)
        vec_push(moves->memory, &moves->paused, vec_pop(&moves->running));
    return dd_root(m, result);
}
