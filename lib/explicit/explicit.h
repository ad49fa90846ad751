/* The engine for listed models: sets are bit sets, and relations are rows of adjacency arrays.
 * What cannot be done a set at a time is done a state at a time, which is also the local engine. */
#ifndef GMC_EXPLICIT_EXPLICIT_H
#define GMC_EXPLICIT_EXPLICIT_H

#include "base/bits.h"
#include "eval/evaluator.h"
#include "model/listed/listed.h"

typedef struct marks marks;
typedef struct watch watch;
typedef struct flood flood;
typedef struct reachability reachability;

typedef struct explicit_engine {
    evaluator v;
    const listed *listed;
    uint32_t size; /* the number of elements */
    size_t words;
    bool is_local; /* closed terms too are checked a state at a time */
    VEC(set *) spare_sets;
    VEC(marks *) spare_marks;
    map closed_answers, point_answers;
    map tuple_indexes;
    watch *watch; /* the fixpoint being finished an element at a time, or NULL */
} explicit_engine;

/* engine.c */

void explicit_engine_init(explicit_engine *x, gmc_model *model, pool *memory, bool is_local);
set *explicit_set_new(explicit_engine *x);

static inline explicit_engine *explicit_of(evaluator *v) {
    return (explicit_engine *)v;
}

static inline uint64_t steps_of_a_pass(const explicit_engine *x) {
    return (uint64_t)x->size + listed_edge_count(x->listed);
}

static inline uint32_t first_member(uint32_t word, uint64_t members) {
    return word * 64 + (uint32_t)__builtin_ctzll(members);
}

/* rows.c */

/* A relation whose pairs can be read off. */
typedef struct rows {
    const adjacency *sides[2]; /* successors, then predecessors; rows_side() fills them */
    bool is_stored;            /* in the model's arrays, rather than made for this evaluation */
    bool is_converse;          /* of what is stored */
    const uint8_t *admits;     /* for each label; NULL admits all */
    uint64_t *matrices[2];     /* of each side, as bit sets; rows_matrix() fills them */
    const uint64_t *sources;   /* rows_sources() fills it */
} rows;

static inline bool rows_admit(const rows *r, const adjacency *side, size_t edge) {
    return !r->admits || r->admits[adjacency_label(side, edge)];
}

/* What it takes to go through the successors of one state, cheapest first. */
typedef enum fan_out { FAN_LISTED, FAN_COMPOSED, FAN_SEARCHED, FAN_CLASS, FAN_DENSE } fan_out;

typedef struct relation_data {
    fan_out fan;
    term *generator; /* of a meet: its cheapest operand */
    rows *rows, *distinct_rows, *members;
    const uint32_t *leaders;
    uint64_t steps_searched; /* for single pairs */
    bool is_index_tried;
    reachability *index;
} relation_data;

relation_data *relation_data_of(explicit_engine *x, term *relation);
/* The rows of stored pairs or of their converse; otherwise NULL. */
rows *stored_rows(explicit_engine *x, term *relation);
/* Of a closed FAN_LISTED relation. Only stored rows may have repeats. */
rows *listed_rows(explicit_engine *x, term *relation, bool must_be_distinct);
const uint32_t *class_leaders(explicit_engine *x, term *classes);
/* From the leader of each class to its members. */
rows *class_rows(explicit_engine *x, term *classes);
const adjacency *rows_side(explicit_engine *x, rows *r, bool is_backward);
/* A bit set for each element, or NULL if the model is too sparse for that to pay. */
const uint64_t *rows_matrix(explicit_engine *x, rows *r, bool is_backward);
/* Whether that side is at hand, without the work of reversing the other. */
bool rows_have_side(const explicit_engine *x, const rows *r, bool is_backward);

/* scan.c */

/* A question to ask of rows: is there an admitted edge into `target`, within `guard`? */
typedef struct scan {
    const rows *rows;
    const adjacency *side;
    const uint64_t *target; /* NULL for everything */
    bool is_inverted;       /* into the complement of `target` */
    const uint64_t *guard;  /* may be NULL */
} scan;

/* The answers for those elements of one word that are in `asked`. */
uint64_t scan_word(explicit_engine *x, const scan *s, uint32_t word, uint64_t asked);
/* The elements that have a successor. */
const uint64_t *rows_sources(explicit_engine *x, rows *r);

/* image.c */

set *explicit_follow(evaluator *v, term *relation, set *a, set *b);
set *explicit_atleast(explicit_engine *x, term *t);

/* count.c */

/* Adds to `result` the elements with at least `needed` distinct successors in `target`. */
void select_counted(explicit_engine *x, term *r, const uint64_t *target, uint32_t needed,
                    uint64_t *result);

/* flood.c */

flood *flood_new(explicit_engine *x, pool *memory, term *relation, uint32_t enough);
void flood_from(flood *f, uint32_t target);
/* The element's successors among the targets so far; the count may stop at `enough`. */
uint32_t flood_count(const flood *f, uint32_t element);

/* sweep.c */

/* Takes the elements that a sweep finds, perhaps several times each. */
typedef struct sink {
    bool (*take)(struct sink *self, uint32_t element); /* true ends the sweep */
    const uint64_t *wanted;                            /* if not NULL, others may be left out */
} sink;

typedef struct course {
    term *relation;
    bool is_backward;
    const uint32_t *sources;
    size_t source_count;
} course;

static inline course course_from(term *relation, const uint32_t *source) {
    return (course){relation, false, source, 1};
}

/* Passes the successors of the sources to `out`, and says whether it ended the sweep. */
bool sweep(explicit_engine *x, course c, sink *out);
/* Appends them to `found`, each once. */
void sweep_distinct(explicit_engine *x, course c, index_vec *found);

/* A set of elements that is emptied in constant time. */
marks *marks_take(explicit_engine *x);
/* Whether the element is new. */
bool marks_add(marks *m, uint32_t element);
/* `m` may be NULL. */
void marks_return(explicit_engine *x, marks *m);

/* related.c */

bool are_related(explicit_engine *x, term *relation, uint32_t from, uint32_t to);

/* reachability.c */

/* Of a closed relation; NULL unless it is regular over relations that can be listed. */
reachability *reachability_new(explicit_engine *x, term *relation);
bool reachability_has(explicit_engine *x, reachability *r, uint32_t from, uint32_t to);

/* trail.c */

/* Whether the follow-page holds at the element, found from the few elements that can be in its
 * target. False if there is no such way; the answer is in `holds` otherwise. */
bool follow_by_trail(explicit_engine *x, term *follow, uint32_t element, bool *holds);

/* local.c */

bool holds_at(explicit_engine *x, term *t, uint32_t element);
/* The number of distinct successors in `target` or, if that is NULL, in `wanted`, up to `enough`.
 */
uint32_t count_successors(explicit_engine *x, course c, term *target, const uint64_t *wanted,
                          uint32_t enough);
/* The value of `here` or of a draft. */
set *value_by_states(explicit_engine *x, term *t);
/* Drops the answers under `here` once they are many: they are about other points. */
void forget_point_answers(explicit_engine *x);

/* watch.c */

bool explicit_finish(evaluator *v, term *fixpoint, set **value);
bool watch_affects(const watch *w, const term *t);
/* The watched variable at one element. */
bool watch_read(watch *w, uint32_t element);

/* join.c */

bool draft_holds_at(explicit_engine *x, term *draft, uint32_t element);

/* game.c */

set *explicit_solve(evaluator *v, const struct equations *system);

#endif
