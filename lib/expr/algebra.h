/* Constructors that simplify at the top. The simplifier and lowering both build with them. */
#ifndef GMC_EXPR_ALGEBRA_H
#define GMC_EXPR_ALGEBRA_H

#include "base/map.h"
#include "expr/expr.h"

/* The `number` of a page that is not to be flattened, or of a draft that is already reduced. */
enum { KEPT_WHOLE = 1 };

/* Flattening more than this at each level of a deep formula would take quadratic time. */
enum { MAX_FLATTENED = 16 };

static inline expr *make_true(gmc_context *ctx) {
    return expr_leaf(ctx, GMC_EXPR_PAGE, 0);
}

static inline expr *make_false(gmc_context *ctx) {
    return expr_leaf(ctx, GMC_EXPR_BOOK, 0);
}

static inline bool is_true(const expr *e) {
    return e->kind == GMC_EXPR_PAGE && e->count == 0;
}

static inline bool is_false(const expr *e) {
    return e->kind == GMC_EXPR_BOOK && e->count == 0;
}

expr *make_not(expr *e);
/* `kind` is GMC_EXPR_PAGE or GMC_EXPR_BOOK. */
expr *make_junction(gmc_context *ctx, int kind, expr *const *operands, size_t count);
expr *make_and(expr *a, expr *b);
expr *make_or(expr *a, expr *b);
expr *make_follow(expr *relation, expr *target);
expr *make_atleast(expr *number, expr *relation, expr *target);
/* `kind` is GMC_EXPR_MU, GMC_EXPR_NU or GMC_EXPR_HERE. */
expr *make_binder(int kind, expr *variable, expr *body);

/* relations.c */

/* Every pair of elements is the meet of no relations or, once lowered, of no equivalences. */
static inline bool is_everything(const expr *r) {
    return (r->kind == GMC_EXPR_MEET && r->count == 0) ||
           (r->kind == EXPR_CLASSES && r->payload_size == 0);
}

expr *make_test(expr *e);
expr *make_star(expr *r);
expr *make_negation(expr *r);
expr *make_compose(expr *r, expr *s);
expr *make_union(gmc_context *ctx, expr *const *operands, size_t count);
expr *make_meet(gmc_context *ctx, expr *const *operands, size_t count);
/* `r` without the tests at its ends, whose sets it conjoins to `before` and `after`. */
expr *strip_tests(expr *r, expr **before, expr **after);
/* Pushes the converse down to the names. */
expr *make_converse(map *memo, expr *r);

/* labels.c */

/* An EXPR_EDGES or EXPR_CLASSES; `indices` is sorted in place. */
expr *make_indexed(gmc_context *ctx, int kind, bool is_complement, uint32_t *indices, size_t count);
expr *labels_complement(expr *labels);
expr *labels_union(gmc_context *ctx, expr *const *operands, size_t count);
bool labels_contain(const expr *labels, uint32_t index);

/* inclusion.c */

/* The S of S*, S ; S* or S* ; S; otherwise NULL. */
expr *closure_step(const expr *r);

static inline bool has_preorder_form(const expr *r) {
    return r->kind == GMC_EXPR_STAR || r->kind == EXPR_CLASSES;
}

static inline bool has_transitive_form(const expr *r) {
    return has_preorder_form(r) || closure_step(r);
}

/* Whether `r` is included in `s` on every model, as far as a short look at their forms shows. */
bool is_surely_included(const expr *r, const expr *s);

/* draft.c */

/* An equivalent of the draft in which every node that has at most two neighbours is gone, so that
 * trees become follow-pages. Drafts that remain in it are KEPT_WHOLE. */
expr *reduce_draft(expr *page);
/* Appends the nodes that `arc` names, also inside `no`, and that `nodes` lacks. */
void collect_nodes(expr *arc, expr_vec *nodes);
bool exprs_contain(const expr_vec *list, const expr *e);

#endif
