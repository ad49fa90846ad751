/* A model as explanations and pictures see it: the values of lowered expressions, which are kept
 * from call to call, and single elements as numbers. Those of a symbolic model are numbered as they
 * are met. */
#ifndef GMC_EXPLORE_WORLD_H
#define GMC_EXPLORE_WORLD_H

#include "check/evaluate.h"

typedef struct world {
    gmc_context *ctx;
    gmc_model *model;
    pool *memory;
    map held, values, singles, bound_relations;
    size_t kept_bytes;
    size_t visits;  /* a measure of all searches so far */
    bool for_bdds;  /* as at the start, since lowered expressions are kept */
    names patterns; /* the bits of each numbered state of a symbolic model */

    /* These two last for one call. */
    lowering *lowering;
    struct explicit_engine *sweeper;
} world;

void world_init(world *w, gmc_model *model, pool *memory);
/* Starts a call. `origin`, which may be NULL, is blamed for unknown names. */
void world_enter(world *w, gmc_formula *origin);

/* Keeps `e` as long as the world, and returns it. */
expr *world_keep(world *w, expr *e);
/* `elements` as an expression; the world keeps both. */
expr *world_given(world *w, gmc_set *elements);

/* The elements in a closed, lowered expression. The values of its costly parts are kept too, so
 * asking for the whole and then for its parts is one evaluation. */
gmc_set *world_value(world *w, expr *lowered);
/* The same for the running call only, with nothing kept. */
gmc_set *world_compute(world *w, expr *lowered);
/* The lowered relation, with the values of its tests in their place. */
expr *world_relation(world *w, expr *lowered);
/* `any`, ready for steps. */
expr *world_any(world *w);
/* An expression that is not lowered, outside all scopes. */
gmc_set *world_evaluate(world *w, expr *e);

/* elements.c */

bool world_contains(const world *w, const gmc_set *elements, uint32_t element);
bool world_is_empty(const world *w, const gmc_set *elements);
/* The set of one element, for the running call; world_single() keeps it. */
gmc_set *world_single_now(world *w, uint32_t element);
gmc_set *world_single(world *w, uint32_t element);
/* One of `elements`, or NO_INDEX. A symbolic one is much like `near`, unless that is NO_INDEX. */
uint32_t world_pick(world *w, const gmc_set *elements, uint32_t near);
void world_put_name(const world *w, uint32_t element, buffer *out);
/* The number of the symbolic state with these bits. */
uint32_t world_number(world *w, const uint64_t *pattern);

/* The state under one of `derived`, whose model has the bits of this one and more. */
uint32_t world_project(world *w, const world *derived, uint32_t element);

/* The variables of a symbolic state that differ from those of `before`, or all if that is NO_INDEX,
 * for the running call. */
typedef struct change {
    const char *variable, *value;
} change;
typedef VEC(change) change_vec;
change_vec world_changes(const world *w, uint32_t before, uint32_t element);

/* In bytes. */
size_t world_pattern_size(const world *w);
bool world_has_bit(const world *w, uint32_t element, size_t bit);

/* inputs.c. The results last for the running call. */

bool world_has_inputs(const world *w);
/* Bits of inputs that make a step along `any` or a named relation, not lowered; or else NULL. */
const uint64_t *world_inputs(const world *w, const expr *relation, uint32_t from, uint32_t to);
/* Empty for NULL. */
change_vec world_input_values(const world *w, const uint64_t *inputs);

/* successors.c. A relation here comes from world_relation(). */

/* Elements, to be taken one at a time. */
typedef struct crowd {
    index_vec list;
    size_t next;
    gmc_set *elements; /* in place of the list */
    struct diagram_walk *walk;
} crowd;

/* The crowds live in `p`. `among` may be NULL for everything. */
crowd crowd_of_set(world *w, pool *p, gmc_set *elements);
crowd crowd_of_successors(world *w, pool *p, expr *relation, uint32_t element, gmc_set *among);
/* NO_INDEX after the last. */
uint32_t crowd_next(world *w, crowd *c);
/* In digits, for the running call. */
const char *crowd_size(world *w, const crowd *c);

/* The explicit engine's term of a relation, and the engine. */
struct term *world_term(world *w, expr *relation);
/* Of a listed model. */
bool world_relates(world *w, expr *relation, uint32_t from, uint32_t to);
/* The successors or predecessors of a set within `among`, which is an expression. */
gmc_set *world_step(world *w, expr *relation, bool is_backward, gmc_set *from, expr *among);
/* A relation of the model within `relation` that stores the pair, or NO_INDEX. */
uint32_t world_relation_of_pair(const world *w, const expr *relation, uint32_t from, uint32_t to);

#endif
