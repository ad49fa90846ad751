/* The one evaluator of lowered expressions, and the interface that an engine gives it. */
#ifndef GMC_EVAL_EVALUATOR_H
#define GMC_EVAL_EVALUATOR_H

#include "expr/expr.h"
#include "model/set.h"

/* An engine's value. It is counted, and operations consume their operands, so that one that is
 * not shared can be changed in place. */
typedef struct set {
    uint32_t refs;
    uint32_t slot;    /* BuDDy: the root that holds it */
    uint64_t words[]; /* explicit: a bit for each element */
} set;

/* What a variable stands for. Each binding gets a stamp greater than all before it. */
typedef struct binding {
    set *value;
    uint64_t stamp;
    uint32_t point;          /* explicit: the element that `here` names, in place of a value */
    bool is_watched;         /* explicit: reading it is noted */
    uint32_t equation, rank; /* while it is an unknown of `system` */
    const struct equations *system;
} binding;

/* A lowered expression with its state in one evaluation. */
typedef struct term {
    expr *e;
    int kind;
    uint32_t count;
    struct term *free_variables; /* a list, or NULL if it is closed */
    set *value;                  /* memoised for the bindings up to `stamp` */
    uint64_t stamp;
    uint32_t uses;     /* by parents that may still ask for the value */
    uint32_t released; /* how many of its operands it is done with */
    bool is_shared;
    bool has_opaque_part; /* see equations.h */
    union {
        binding *bound;          /* of a variable */
        struct warm_start *warm; /* of a fixpoint */
    };
    void *engine_data;
    struct term *operands[];
} term;

typedef struct evaluator evaluator;
typedef enum combination { SET_AND, SET_OR, SET_MINUS } combination;

typedef struct engine_ops {
    set *(*constant)(evaluator *v, bool is_full);
    set *(*atom)(evaluator *v, term *t);
    set *(*complement)(evaluator *v, set *a);
    set *(*combine)(evaluator *v, combination how, set *a, set *b);
    /* These two do not consume. */
    bool (*is_empty)(evaluator *v, set *a);
    bool (*is_subset)(evaluator *v, set *a, set *b);
    void (*dispose)(evaluator *v, set *a);
    /* The preimage of the intersection of `a` and `b`; `b` may be NULL. */
    set *(*follow)(evaluator *v, term *relation, set *a, set *b);
    /* atleast, here, drafts, and whatever else the engine passes to value_of(). */
    set *(*special)(evaluator *v, term *t);
    /* A page or book all at once, or NULL to have its operands combined. The entry may be NULL. */
    set *(*junction)(evaluator *v, term *t);
    /* Whether the closed relation may be a move of an equation that needs `needed` successors. */
    bool (*can_move)(evaluator *v, term *relation, uint32_t needed);
    /* The value of the first unknown, or NULL to have the fixpoint iterated instead. If the entry
     * is NULL, special() gets the fixpoints. */
    set *(*solve)(evaluator *v, const struct equations *system);
    /* Takes an approximation further by other means than rounds, and says whether it is now the
     * fixpoint. NULL if the engine has none. */
    bool (*finish)(evaluator *v, term *fixpoint, set **value);
    void (*extract)(evaluator *v, set *a, gmc_set *into);
} engine_ops;

struct evaluator {
    const engine_ops *ops;
    gmc_context *ctx;
    gmc_model *model;
    pool *memory;
    map terms;
    uint64_t last_stamp;
};

void evaluator_init(evaluator *v, const engine_ops *ops, gmc_model *model, pool *memory);

/* The term of `e`. Its value, once computed, is kept until the evaluator goes. */
term *term_of(evaluator *v, expr *e);

/* The value under the present bindings, borrowed until they change. */
set *peek_value(evaluator *v, term *t);
/* The newest binding that `t` depends on, or 0. */
uint64_t term_stamp(const term *t);

/* Gives the variable a new binding, which takes over `value`, and returns the old one. */
binding bind_variable(evaluator *v, term *variable, set *value);
void restore_variable(evaluator *v, term *variable, binding old);

/* fixpoint.c */
set *fixpoint_value(evaluator *v, term *t);

static inline gmc_set *given_set(const expr *given) {
    return (gmc_set *)(intptr_t)given->number;
}

static inline set *set_ref(set *a) {
    if (a)
        a->refs++;
    return a;
}

static inline void set_unref(evaluator *v, set *a) {
    if (a && --a->refs == 0)
        v->ops->dispose(v, a);
}

static inline set *value_of(evaluator *v, term *t) {
    return set_ref(peek_value(v, t));
}

static inline set *set_not(evaluator *v, set *a) {
    return v->ops->complement(v, a);
}

/* In an intersection, NULL stands for everything; in a union or on the right of a difference, for
 * nothing. */
static inline set *set_and(evaluator *v, set *a, set *b) {
    return a && b ? v->ops->combine(v, SET_AND, a, b) : a ? a : b;
}

static inline set *set_or(evaluator *v, set *a, set *b) {
    return a && b ? v->ops->combine(v, SET_OR, a, b) : a ? a : b;
}

static inline set *set_minus(evaluator *v, set *a, set *b) {
    return b ? v->ops->combine(v, SET_MINUS, a, b) : a;
}

#endif
