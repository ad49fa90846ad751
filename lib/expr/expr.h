/* Hash-consed expressions. A node lives until the outermost call ends; after that, only while a
 * reference or a living parent holds it. */
#ifndef GMC_EXPR_EXPR_H
#define GMC_EXPR_EXPR_H

#include "base/buffer.h"
#include "base/vec.h"

#include <gmc/expr.h>

typedef struct gmc_expr expr;
typedef VEC(expr *) expr_vec;

/* Kinds that users never see. All but the first three are made by lowering (eval/lower.h). */
enum {
    EXPR_LIST = 80, /* a tuple of nodes, for use as a key */
    EXPR_GIVEN,     /* set: `number` points to a gmc_set, which the maker keeps alive */
    EXPR_INITIAL,   /* set: the model's initial states */
    EXPR_ATOM,      /* set: the model's letter `number` */
    EXPR_UNIVERSE,  /* set: the bit patterns that are elements */
    EXPR_POINT,     /* set: a variable of `here`, which holds one element */
    EXPR_EDGES,     /* relation: the stored pairs of the relations in expr_indices() or, if `number`
                       is 1, of all the others */
    EXPR_CLASSES,   /* relation: the meet of the equivalences in expr_indices() */
    EXPR_TUPLES,    /* the model's relation `number`, of an arity other than 2 */
    EXPR_KIND_LIMIT
};

/* The `number` of a relation that is quoted, which an .aut model may lack. */
enum { NAME_IS_QUOTED = 1 };

struct gmc_expr {
    gmc_context *ctx;
    expr *older, *first_guest, *next_guest; /* see store.c */
    expr *positive, *negative; /* lists of the free variables by polarity, or NULL; a variable
 does not list itself */
    int64_t number;            /* tells variables of one name apart */
    uint32_t height, refs;
    uint32_t count, payload_size;
    uint32_t place_in_slab;
    uint8_t kind, guest_count;
    bool speaks_of_paths : 1; /* contains next, until, previous or since */
    bool names_relations : 1; /* is a set of the model's relations: names, their union, any, except
                               */
    bool has_free_point : 1;
    bool is_marked : 1, is_guest : 1, has_turned_away : 1;
    expr *operands[]; /* and after them the payload, with a NUL */
};

/* The one node with these contents. It checks no sorts, but raises on a fixpoint that is not
 * monotone. */
expr *expr_intern(gmc_context *ctx, int kind, int64_t number, const void *payload,
                  size_t payload_size, expr *const *operands, size_t count);

static inline expr *expr_make(gmc_context *ctx, int kind, expr *const *operands, size_t count) {
    return expr_intern(ctx, kind, 0, NULL, 0, operands, count);
}

static inline expr *expr_leaf(gmc_context *ctx, int kind, int64_t number) {
    return expr_intern(ctx, kind, number, NULL, 0, NULL, 0);
}

static inline expr *expr_unary(int kind, expr *a) {
    return expr_make(a->ctx, kind, &a, 1);
}

static inline expr *expr_binary(int kind, expr *a, expr *b) {
    return expr_make(a->ctx, kind, (expr *[]){a, b}, 2);
}

static inline expr *expr_ternary(int kind, expr *a, expr *b, expr *c) {
    return expr_make(a->ctx, kind, (expr *[]){a, b, c}, 3);
}

/* A letter, variable, relation or node. */
expr *expr_named(gmc_context *ctx, int kind, const char *name, int64_t number);

/* `like`, with as many other operands. */
expr *expr_rebuild(expr *like, expr *const *operands);

static inline const char *expr_name(const expr *e) {
    return e->payload_size ? (const char *)(e->operands + e->count) : "";
}

/* The one node that stands for a letter or relation, however it was written. */
static inline expr *expr_unquoted(const expr *name) {
    return expr_named(name->ctx, name->kind, expr_name(name), 0);
}

/* The ascending indices of EXPR_EDGES and EXPR_CLASSES. */
static inline const uint32_t *expr_indices(const expr *e) {
    return (const uint32_t *)(e->operands + e->count);
}

static inline size_t expr_index_count(const expr *e) {
    return e->payload_size / sizeof(uint32_t);
}

static inline bool expr_is_variable(const expr *e) {
    return e->kind == GMC_EXPR_VARIABLE || e->kind == EXPR_POINT;
}

static inline bool expr_is_closed(const expr *e) {
    return !e->positive && !e->negative && !expr_is_variable(e);
}

/* Keeps `e` as long as `owner`, and returns it. */
expr *expr_hold(pool *owner, expr *e);

/* A number that no variable of the context has had. These are negative. */
int64_t expr_unique_number(gmc_context *ctx);

/* sort.c */

gmc_sort expr_sort(const expr *e);
/* Why these operands do not suit a public kind, or NULL if they do. */
const char *expr_objection(gmc_context *ctx, int kind, expr *const *operands, size_t count);

/* scope.c */

enum { OCCURS_POSITIVELY = 1, OCCURS_NEGATIVELY = 2 };

/* How `variable` occurs free in `e`; under the E of within(E) counts as both. */
unsigned expr_occurrence(const expr *e, const expr *variable);
/* The greatest number of a variable that is free in `e`, and at least 0. A binder whose variable
 * has a greater one captures nothing in `e`. */
int64_t expr_greatest_variable(const expr *e);
/* The sorted list of the variables that are free in `e`, or NULL. */
expr *expr_free_variables(expr *e);
/* Fills in the free variables of a node that is being made. */
void expr_find_scope(expr *head, expr *const *operands);

/* print.c */

void expr_print(buffer *out, expr *e);

#endif
