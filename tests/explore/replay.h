/* Replays an explanation against its model. It sees the explanation through the public API alone,
 * and the model through a referee. */
#ifndef GMC_TESTS_EXPLORE_REPLAY_H
#define GMC_TESTS_EXPLORE_REPLAY_H

#include "support/support.h"

typedef struct referee {
    gmc_model *model;
    const char *about; /* for a failure's message */
    bool (*has_step)(struct referee *self, const char *relation, const char *from, const char *to);
    /* Of a reason that is about the model as it is. */
    bool (*is_true)(struct referee *self, gmc_explanation *why, size_t reason, const char *state);
    /* Unless NULL, it is told of each letter that the explanation rests on. */
    void (*rests_on)(struct referee *self, const char *letter, const char *state);
} referee;

/* Fails the test unless every step is in the model, every claim is right, every reason starts where
 * its parent is, every lasso closes, and every repeat has an original. */
void replay(referee *judge, gmc_explanation *why);

/* Whether the letters that a whole explanation of `e` mentions decide its verdict. That is not so
 * where a submodel or a relation that is taken whole depends on letters. */
bool mentions_all_it_needs(const gmc_expr *e);

/* The caller frees it. */
char *state_after(gmc_explanation *why, size_t reason, size_t steps);
uint32_t element_index(gmc_model *model, const char *name);
/* What the library itself says. */
bool library_has_step(referee *self, const char *relation, const char *from, const char *to);
bool set_has(gmc_set *set, const char *state);

#endif
