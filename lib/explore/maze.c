#include "explore/maze.h"

#include "base/bits.h"
#include "base/call.h"
#include "base/progress.h"

#include <string.h>

uint32_t maze_add_room(maze *m) {
    vec_push(scratch(m->w->ctx), &m->rooms, (room){0});
    return (uint32_t)m->rooms.count - 1;
}

uint32_t maze_add_passage(maze *m, passage p) {
    uint32_t index = (uint32_t)m->passages.count;
    vec_push(scratch(m->w->ctx), &m->passages, p);
    vec_push(scratch(m->w->ctx), &m->rooms.at[p.from].passages, index);
    return index;
}

void trail_reverse(trail *t) {
    for (size_t i = 0; i < t->legs.count / 2; i++) {
        leg early = t->legs.at[i];
        t->legs.at[i] = t->legs.at[t->legs.count - 1 - i];
        t->legs.at[t->legs.count - 1 - i] = early;
    }
}

trail maze_search(const maze *m, quest q) {
    progress_task(m->w->ctx, "searching for a path", 0, 0);
    trail t = m->w->model->listed ? search_listed(m, q) : search_symbolic(m, q);
    trail_reverse(&t);
    return t;
}

static locus locus_after(const maze *m, const trail *t, size_t legs) {
    if (!legs)
        return t->start;
    leg last = t->legs.at[legs - 1];
    return (locus){m->passages.at[last.passage].to, last.element};
}

locus trail_end(const maze *m, const trail *t) {
    return locus_after(m, t, t->legs.count);
}

void trail_append(const maze *m, trail *t, const trail *more) {
    if (!more->legs.count)
        return;
    vec_reserve(scratch(m->w->ctx), &t->legs, t->legs.count + more->legs.count);
    memcpy(t->legs.at + t->legs.count, more->legs.at, more->legs.count * sizeof(leg));
    t->legs.count += more->legs.count;
}

size_t trail_tighten(const maze *m, trail *t, size_t loop) {
    for (; loop > 0 && loop < t->legs.count; loop--, t->legs.count--) {
        locus outside = locus_after(m, t, loop - 1), inside = locus_after(m, t, t->legs.count - 1);
        if (t->legs.at[loop - 1].passage != vec_last(&t->legs).passage ||
            outside.element != inside.element)
            break;
    }
    return loop;
}

/* The goal is wherever the trail has been from leg `first` on. For a symbolic model, whose searches
 * are not cut short, its end alone is enough. */
static void aim_at_trail(maze *m, const trail *t, size_t first) {
    for (size_t i = 0; i < m->rooms.count; i++)
        m->rooms.at[i].goal = NULL;
    for (size_t i = m->w->model->listed ? first : t->legs.count; i <= t->legs.count; i++) {
        locus been = locus_after(m, t, i);
        spend(m->w->ctx, 1);
        gmc_set **goal = &m->rooms.at[been.room].goal;
        if (*goal)
            bits_add((*goal)->bits, been.element);
        else
            *goal = world_single_now(m->w, been.element);
    }
}

/* Each search that does not come back to the trail extends it to the farthest locus. The first ones
 * are short: in a large graph, a longer trail is far easier to meet again than a single locus. */
size_t maze_close_loop(maze *m, trail *t) {
    enum { FIRST_PATIENCE = 10000 };
    size_t first = t->legs.count, before;
    for (size_t patience = FIRST_PATIENCE;;) {
        locus anchor = trail_end(m, t);
        aim_at_trail(m, t, first);
        trail round = maze_search(m, (quest){anchor, NULL, true, patience});
        if (!round.legs.count && !patience)
            raise_error(m->w->ctx, GMC_ERROR_INTERNAL, "an endless path has come to an end");
        before = t->legs.count;
        trail_append(m, t, &round);
        if (round.is_found)
            break;
        patience = round.legs.count && patience < SIZE_MAX / 2 ? 2 * patience : 0;
    }
    locus end = trail_end(m, t);
    while (locus_after(m, t, before).room != end.room ||
           locus_after(m, t, before).element != end.element)
        before--;
    return trail_tighten(m, t, before);
}
