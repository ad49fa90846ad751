/* The BuDDy engine: sets and relations are BDDs over a space, listed or symbolic. */
#ifndef GMC_BDD_ENGINE_H
#define GMC_BDD_ENGINE_H

#include "bdd/space.h"
#include "eval/evaluator.h"

/* What a model keeps between evaluations. */
typedef struct engine {
    pool *memory;
    space *space;
    map renamings, cubes, equalities;
} engine;

typedef struct bdd_engine {
    evaluator v;
    engine *kept;
    space *space;
    manager *dds;
    VEC(set *) sets, spare_sets;
    size_t mark;
    uint32_t work_copies; /* copies past these hold the elements that `here` names */
    uint32_t open_points;
    bool is_busy; /* so an error may have left the space broken */
} bdd_engine;

/* An engine that can evaluate `e` and its parts. It lives in `memory`, and uses the model's space
 * until bdd_engine_close(). */
bdd_engine *bdd_engine_open(gmc_model *model, pool *memory, expr *e);
void bdd_engine_close(bdd_engine *b);

/* For lib/bdd. */

static inline bdd_engine *bdd_engine_of(evaluator *v) {
    return (bdd_engine *)v;
}

/* The value of a set or relation, as a root on the manager's stack. */
dd bdd_value(bdd_engine *b, term *t);

/* copies.c */

/* How many copies of each bit `e` needs, and how many of those are not for `here`. */
uint32_t copies_needed(expr *e, uint32_t *work_copies);
dd copy_cube(engine *kept, uint32_t copy);
dd copies_equal(engine *kept, uint32_t first, uint32_t second);
/* Moves copy 0 to `first` and, unless it is NO_INDEX, copy 1 to `second`. */
dd move_copies(engine *kept, dd f, uint32_t first, uint32_t second);
/* Moves copy 2 to copy 1. */
dd lower_third_copy(engine *kept, dd f);

/* pairs.c */

/* Whether the space can step along the relation, and which way. */
expr *stored_relation(const term *relation, bool *is_converse);
dd relation_pairs(bdd_engine *b, term *relation);
dd atleast_value(bdd_engine *b, term *t);

/* junction.c: gives the value of a page or book, unless it is better taken operand by operand. */
bool sweep_junction(bdd_engine *b, term *t, dd *value);

/* draft.c */

uint32_t draft_copies(expr *draft);
dd draft_value(bdd_engine *b, term *draft);

#endif
