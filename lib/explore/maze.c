#include "explore/maze.h"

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

trail maze_search(const maze *m, quest q) {
    progress_task(m->w->ctx, "searching for a path", 0, 0);
    trail t = m->w->model->listed ? search_listed(m, q) : search_symbolic(m, q);
    for (size_t i = 0; i < t.legs.count / 2; i++) {
        leg early = t.legs.at[i];
        t.legs.at[i] = t.legs.at[t.legs.count - 1 - i];
        t.legs.at[t.legs.count - 1 - i] = early;
    }
    return t;
}

static locus place_after(const maze *m, const trail *t, size_t legs) {
    if (!legs)
        return t->start;
    leg last = t->legs.at[legs - 1];
    return (locus){m->passages.at[last.passage].to, last.element};
}

locus trail_end(const maze *m, const trail *t) {
    return place_after(m, t, t->legs.count);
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
        locus outside = place_after(m, t, loop - 1), inside = place_after(m, t, t->legs.count - 1);
        if (t->legs.at[loop - 1].passage != vec_last(&t->legs).passage ||
            outside.element != inside.element)
            break;
    }
    return loop;
}

/* A locus that cannot come back to itself is left for the farthest one, which reaches less. */
size_t maze_close_loop(maze *m, trail *t) {
    for (size_t i = 0; i < m->rooms.count; i++)
        m->rooms.at[i].goal = NULL;
    for (;;) {
        locus anchor = trail_end(m, t);
        size_t loop = t->legs.count;
        m->rooms.at[anchor.room].goal = world_single_now(m->w, anchor.element);
        trail round = maze_search(m, (quest){.start = anchor, .is_round_trip = true});
        if (!round.legs.count)
            raise_error(m->w->ctx, GMC_ERROR_INTERNAL, "an endless path has come to an end");
        trail_append(m, t, &round);
        if (round.is_found)
            return trail_tighten(m, t, loop);
    }
}
