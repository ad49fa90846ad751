/* Shortest paths and lassos through the model, steered by a small automaton: a locus is a room of
 * the maze together with an element. A maze and its trails last for the running call. */
#ifndef GMC_EXPLORE_MAZE_H
#define GMC_EXPLORE_MAZE_H

#include "explore/world.h"

typedef struct room {
    gmc_set *goal;    /* where a search ends; NULL for nowhere */
    gmc_set *allowed; /* NULL for everywhere */
    index_vec passages;
} room;

typedef struct passage {
    uint32_t from, to;
    expr *relation; /* from world_relation(); NULL to stay at the element, which costs nothing */
    gmc_set *guard; /* of the element that it leads to; NULL for every one */
    bool is_shut;
} passage;

typedef struct maze {
    world *w;
    VEC(room) rooms;
    VEC(passage) passages;
} maze;

uint32_t maze_add_room(maze *m);
uint32_t maze_add_passage(maze *m, passage p);

typedef struct locus {
    uint32_t room, element;
} locus;

typedef struct leg {
    uint32_t passage, element; /* where it leads */
} leg;

typedef struct trail {
    locus start;
    VEC(leg) legs;
    bool is_found;
} trail;

typedef struct quest {
    locus start;
    gmc_set *starts; /* in place of start.element, unless it is NULL */
    /* Leave the start before looking for a goal. If there is none, the trail leads to the farthest
     * locus in the start's room. */
    bool is_round_trip;
    size_t patience; /* unless 0: on a listed model, give up after about so many loci */
} quest;

trail maze_search(const maze *m, quest q);
locus trail_end(const maze *m, const trail *t);
/* Only the order of its legs. */
void trail_reverse(trail *t);
void trail_append(const maze *m, trail *t, const trail *more);

/* Goes on from the end of `t` to a cycle through that room, which every allowed element of the room
 * must be able to come back to. Returns the leg at which the cycle starts. The goals are lost. */
size_t maze_close_loop(maze *m, trail *t);
/* Starts the loop as early as the trail allows, and returns where. */
size_t trail_tighten(const maze *m, trail *t, size_t loop);

/* What maze_search() chooses between. Their legs are in reverse order. */
trail search_listed(const maze *m, quest q);
trail search_symbolic(const maze *m, quest q);

#endif
