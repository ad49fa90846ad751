/* The tree of reasons. A reason gets its children by unfolding its expression, one goal at a time,
 * until a goal is about something that the user can see. */
#ifndef GMC_EXPLORE_EXPLANATION_H
#define GMC_EXPLORE_EXPLANATION_H

#include "explore/maze.h"
#include "explore/topic.h"

#include <gmc/explain.h>

typedef struct step {
    uint32_t way, to;
} step;

/* Steps, after those of `before`. Routes share their starts; NULL has no steps. */
typedef struct route {
    const struct route *before;
    const step *steps;
    size_t count, total;
} route;

/* The element after `count` steps. */
static inline uint32_t element_after(uint32_t start, const step *steps, size_t count) {
    return count ? steps[count - 1].to : start;
}

/* Where a goal is, and how it was reached from the reason that is being opened. */
typedef struct spot {
    uint32_t start, element;
    const route *route;
    bool is_of_every;
} spot;

static inline spot spot_at(uint32_t element) {
    return (spot){element, element, NULL, false};
}

/* A node of a general page, at an element. */
typedef struct pin {
    const struct pin *before;
    expr *node;
    spot at;
} pin;

/* Something known, whose reasons are wanted. */
typedef struct goal {
    topic *topic;
    bool truth;
    bool is_recurring; /* under a star or a fixpoint, where dead ends are not worth a word */
    spot at;
    const pin *pins;
} goal;

/* A goal on a path, after `position` steps. */
typedef struct stop {
    topic *topic;
    uint32_t position : 31;
    uint32_t truth : 1;
} stop;

/* A path in the explanation's memory. */
typedef struct walk {
    VEC(step) steps;
    VEC(stop) stops;
    size_t loop; /* GMC_NO_REASON unless it is a lasso */
} walk;

typedef struct reason_node {
    gmc_reason_kind kind;
    uint32_t flags;
    const char *text;
    const char *note, *extent; /* a few words on where it stands and on its children, or NULL */
    topic *topic;
    spot at;
    size_t loop, same_as;
    VEC(size_t) children;
    const walk *walk;
    uint32_t walk_start;
    struct opening *opening; /* while it is cut */
} reason_node;

static inline bool is_walk(const reason_node *r) {
    return r->kind == GMC_REASON_PATH || r->kind == GMC_REASON_LASSO;
}

struct gmc_explanation {
    object base;
    subject s;
    gmc_detail detail;
    VEC(reason_node *) reasons;
    map claims; /* the first reason of each topic and element, plus one */
    size_t trace;
};

/* The same goal at each of a crowd. */
typedef struct round {
    goal pattern; /* at the element that the steps start from */
    uint32_t way;
    gmc_set *among;
    expr *node;  /* to pin, if the crowd is of a general page */
    size_t most; /* 0 for all */
    bool is_witness, has_started;
    crowd crowd;
} round_of_goals;

/* What is left to do for one reason. */
typedef struct opening {
    gmc_explanation *x;
    subject *s;
    reason_node *reason;
    pool *memory;
    VEC(goal) goals;
    VEC(round_of_goals) rounds;
    size_t next_round, next_stop;
    map seen;
    map covered; /* by topic and element: a way, plus one, along which all is already pursued */
    int64_t fuel;
    bool resumes; /* the next goal is one that was postponed */
    bool is_busy; /* so an error may have left it broken */
} opening;

/* reason.c */

/* `steps` are not copied. */
spot spot_along(gmc_explanation *x, spot from, const step *steps, size_t count);
spot spot_after(gmc_explanation *x, spot from, step next);

static inline size_t route_length(const route *r) {
    return r ? r->total : 0;
}

/* All the steps in a row: its own, or a copy in `p`. */
const step *route_steps(pool *p, const route *r);

/* The steps of a spot, after the first `skipped`. */
typedef struct stretch {
    uint32_t start;
    const step *steps;
    size_t count, skipped;
} stretch;

/* For the running call. A long start that an earlier spot had too is skipped, or else the routes
 * under a star would grow with the square. `shown` remembers those, unless it is NULL. */
stretch stretch_of(gmc_context *ctx, const spot *at, map *shown);

/* These give the number of the new reason, a child of the one that `o`, unless NULL, opens. */
size_t add_reason(gmc_explanation *x, opening *o, gmc_reason_kind kind, const char *text, spot at);
size_t add_claim(gmc_explanation *x, opening *o, gmc_reason_kind kind, goal g);
size_t add_walk(gmc_explanation *x, opening *o, spot from, const walk *path);
/* `text` is not copied. */
void add_remark(opening *o, spot at, const char *text);

/* It raises if there is none. */
reason_node *require_reason(gmc_explanation *x, size_t number);

/* inspect.c */

typedef struct outline {
    const reason_node *reason;
    size_t number, depth;
    bool is_last; /* of its parent's children */
} outline;
typedef VEC(outline) outline_vec;

/* A reason and all below it, each before its children, for the running call. */
outline_vec outline_of(gmc_explanation *x, size_t number);
/* As gmc_explanation_relation() gives it. */
void put_step_name(buffer *out, subject *s, uint32_t from, step next);

/* open.c */

void pursue(opening *o, goal g);
/* Ends the turn, and unfolds `g` again in the next. */
void postpone(opening *o, goal g);
void pursue_round(opening *o, round_of_goals r);
/* Adds a few children to a reason that is cut. */
void open_once(gmc_explanation *x, reason_node *r);
/* Unless `is_thorough`, no reason gets more than a few children. */
void open_below(gmc_explanation *x, size_t number, size_t count, bool is_thorough);

static inline goal goal_for(goal like, topic *t) {
    return (goal){t, like.truth, like.is_recurring, like.at, NULL};
}

/* unfold.c: pursues the goals that are enough for `g`. */
void unfold(opening *o, goal g);
/* Says that there is no successor, if it is worth saying. */
void note_dead_end(opening *o, goal g, expr *relation);

/* draft.c: the same for a general page or a `no`. */
void unfold_draft(opening *o, goal g);

/* path.c: the same by a shortest path or a lasso; false if no one path would be enough. */
bool unfold_by_path(opening *o, goal g);
/* The steps of a trail whose passages have those ways, NO_INDEX where they stay. */
walk *walk_of_trail(gmc_explanation *x, const trail *t, const uint32_t *ways, size_t loop);

/* fair.c */

/* The same for a fair EG; false for any other goal. */
bool unfold_fair_always(opening *o, goal g);
/* A fair path from `element` on which the path formula holds. */
walk *walk_satisfying(gmc_explanation *x, expr *formula, uint32_t element);
/* A shortest path from an initial state into `targets`. */
spot spot_reaching(gmc_explanation *x, gmc_set *targets);

/* linear.c */

/* Makes the failure of the path formula `whole` the first stop of a lasso, if it is small enough.
 */
void stop_for_path_formula(subject *s, walk *path, uint32_t start, site *whole);
/* unfold() for next, until, previous and since. */
void unfold_tense(opening *o, goal g);

/* trace.c */
size_t make_trace(gmc_explanation *x);

#endif
