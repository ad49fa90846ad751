/* Applies rules to converted arguments. */
#ifndef GMC_LOGIC_APPLY_H
#define GMC_LOGIC_APPLY_H

#include "base/call.h"
#include "base/map.h"
#include "logic/body.h"

typedef struct applier {
    gmc_context *ctx;
    gmc_logic *logic; /* NULL for a body that stands alone */
    expr_vec values;  /* the operands of the nodes under way */
    expr_vec slots;   /* the parameters and variables of the rules under way */
    map applications;

    /* In a trial, errors point into the table, and callbacks are left out. */
    bool is_trial;
    bool *is_active; /* by rule */

    expr *negative;      /* the variable that the last error was about */
    expr *hidden;        /* one that counts as a letter where it occurs ... */
    size_t hidden_after; /* ... past this offset */
} applier;

applier applier_for(gmc_context *ctx, gmc_logic *logic);

static inline void applier_push(applier *a, expr *value) {
    vec_push(scratch(a->ctx), &a->values, value);
}

/* These take their arguments off `values`. */
expr *apply_rule(applier *a, const rule *r);
expr *apply_definition(applier *a, const definition *d);

/* What an occurrence of `value` at `offset` is read as. */
static inline expr *unless_hidden(const applier *a, expr *value, size_t offset) {
    return value == a->hidden && offset > a->hidden_after
               ? expr_named(a->ctx, GMC_EXPR_LETTER, expr_name(value), 0)
               : value;
}

/* trial.c */

/* `work` has failed on a fixpoint that is not monotone. This runs it again, and points the error to
 * the first occurrence in `s` that makes it fail. */
void blame_negative_occurrence(applier *a, const source *s, void (*work)(void *), void *argument);
expr *try_definition(applier *a, const definition *d, expr *const *arguments);
/* Applies everything in the logic to placeholders, to find its faults now. */
void try_logic(gmc_logic *logic);

#endif
