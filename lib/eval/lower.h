/* Lowering binds an expression to one model, and leaves the few forms that engines know:
 *
 *   sets       atoms, variables, !, PG, BK, FP with one target, atleast, mu, nu, here, and the
 *              drafts that reduce_draft() leaves
 *   relations  EXPR_EDGES and their converse, EXPR_CLASSES and, under a meet, a complement, a count
 *              or a draft, the rest of the algebra
 *
 * Names become indices; `let` is substituted; compositions, unions and stars under FP become nested
 * follow-pages and fixpoints; `within` becomes a domain that guards every step. A lowered set is
 * right on its domain and arbitrary outside, so what takes no step is shared by all submodels. */
#ifndef GMC_EVAL_LOWER_H
#define GMC_EVAL_LOWER_H

#include "expr/algebra.h"
#include "model/model.h"

typedef struct lowering {
    gmc_context *ctx;
    gmc_model *model;
    gmc_formula *origin; /* to blame for unknown names; may be NULL */
    bool for_bdds;
    expr *states;          /* among the elements */
    expr *outermost;       /* the scope of a whole expression */
    expr_vec nominals;     /* letters that must hold at exactly one state; the caller checks them */
    size_t changed_models; /* for the limit; whoever lowers many expressions resets it */
    map results, renamings, follows, converses, labels;
    names new_relations; /* that only a `let` defines; they are numbered after the model's */
} lowering;

void lowering_init(lowering *l, gmc_model *model, gmc_formula *origin, bool for_bdds);
/* Frees what it has memoised. It can still be used. */
void lowering_release(lowering *l);

/* The elements in the closed set `e`, exactly. */
expr *lower_set(lowering *l, expr *e);
/* The same for the states in it. */
expr *lower_states(lowering *l, expr *e);

/* For the lower_*.c files. A scope is a list: the domain, then each `let` as a name and a value. */

static inline expr *scope_domain(const expr *scope) {
    return scope->operands[0];
}

expr *lower(lowering *l, expr *e, expr *scope);
/* The scope of the body of a `within` or a `let`. */
expr *lower_scope_inside(lowering *l, expr *e, expr *scope);
expr *lower_relation(lowering *l, expr *r, expr *scope);
/* What a `let` in `scope` has put for the letter or relation, or NULL. */
expr *scope_lookup(const expr *scope, const expr *name);
expr *lower_letter(lowering *l, expr *letter, const expr *scope);
/* A relation for which `names_relations` is set. */
expr *lower_named_relations(lowering *l, expr *r, expr *scope);
/* EXPR_TUPLES, or NULL if the relation is empty. */
expr *lower_tuples(lowering *l, expr *name, uint32_t arity, const expr *scope);
/* FP[r]{target}, of lowered operands. */
expr *lower_follow(lowering *l, expr *r, expr *target);

#endif
