#include "bdd/kernel.h"

#include "base/error.h"

#include <limits.h>

uint32_t memo_new_operations(manager *m, size_t count) {
    if (count > UINT32_MAX - m->operation_count)
        raise_error(m->ctx, GMC_ERROR_LIMIT, "the check needs too many kinds of BDD operation");
    m->operation_count += (uint32_t)count;
    return m->operation_count - (uint32_t)count;
}

typedef dd (*connective)(manager *m, dd f, dd g);

__attribute__((always_inline)) static inline dd expand(manager *m, uint32_t operation,
                                                       connective self, dd f, dd g) {
    dd result;
    if (memo_find(m, operation, f, g, &result))
        return result;
    int level = level_of(f) < level_of(g) ? level_of(f) : level_of(g);
    bool in_f = level_of(f) == level, in_g = level_of(g) == level;
    dd f_high = cofactor(f, in_f, true), g_high = cofactor(g, in_g, true);
    bool is_swapped = operation != OPERATION_DIFF && f_high > g_high;
    memo_expect(m, operation, is_swapped ? g_high : f_high, is_swapped ? f_high : g_high);
    dd low = protect(m, self(m, cofactor(f, in_f, false), cofactor(g, in_g, false)));
    dd high = unprotect(m, 1, self(m, f_high, g_high));
    /* Often one operand is the result, which spares a look in the table. */
    if (in_f && high == f_high && low == bddnodes[f].low)
        result = f;
    else if (in_g && high == g_high && low == bddnodes[g].low)
        result = g;
    else
        result = node_make(m, level, low, high);
    return memo_store(m, operation, f, g, result);
}

dd kernel_and(manager *m, dd f, dd g) {
    dd least = f < g ? f : g, greatest = f < g ? g : f;
    if (least <= DD_TRUE || f == g)
        return least == DD_FALSE ? DD_FALSE : greatest;
    return expand(m, OPERATION_AND, kernel_and, least, greatest);
}

dd kernel_or(manager *m, dd f, dd g) {
    dd least = f < g ? f : g, greatest = f < g ? g : f;
    if (least <= DD_TRUE || f == g)
        return least == DD_TRUE ? DD_TRUE : greatest;
    return expand(m, OPERATION_OR, kernel_or, least, greatest);
}

dd kernel_diff(manager *m, dd f, dd g) {
    if (f == DD_FALSE || g == DD_TRUE || f == g)
        return DD_FALSE;
    return g == DD_FALSE ? f : expand(m, OPERATION_DIFF, kernel_diff, f, g);
}

enum { ACTION_BITS = 3 };

struct quantifier {
    pool *memory;
    index_vec entries; /* a variable above its action */
    uint8_t *actions;  /* by level, from `first` to `last` */
    int first, last;
    uint32_t operation, version;
};

quantifier *quantifier_new(pool *p) {
    quantifier *q = NEW(p, quantifier);
    q->memory = p;
    return q;
}

void quantifier_add(quantifier *q, int variable, unsigned action) {
    vec_push(q->memory, &q->entries, (uint32_t)variable << ACTION_BITS | action);
}

static void prepare(manager *m, quantifier *q) {
    if (q->operation && q->version == m->reorder.version)
        return;
    pool_release(q->memory, q->actions, q->actions ? (size_t)(q->last - q->first + 1) : 0);
    q->actions = NULL;
    q->first = INT_MAX;
    q->last = -1;
    for (size_t i = 0; i < q->entries.count; i++) {
        int level = bddvar2level[q->entries.at[i] >> ACTION_BITS];
        q->first = level < q->first ? level : q->first;
        q->last = level > q->last ? level : q->last;
    }
    if (q->entries.count)
        q->actions = NEW_ARRAY(q->memory, uint8_t, (size_t)(q->last - q->first + 1));
    for (size_t i = 0; i < q->entries.count; i++)
        q->actions[bddvar2level[q->entries.at[i] >> ACTION_BITS] - q->first] |=
            q->entries.at[i] & ((1 << ACTION_BITS) - 1);
    q->operation = memo_new_operations(m, 2); /* product() and compose() */
    q->version = m->reorder.version;
}

int quantifier_top(manager *m, quantifier *q) {
    prepare(m, q);
    return q->first;
}

static inline unsigned action_at(const quantifier *q, int level) {
    return level >= q->first && level <= q->last ? q->actions[level - q->first] : 0;
}

static dd product(manager *m, dd f, dd g, const quantifier *q) {
    if (f == DD_FALSE || g == DD_FALSE)
        return DD_FALSE;
    int f_level = level_of(f), g_level = level_of(g);
    if (f_level > q->last && g_level > q->last)
        return kernel_and(m, f, g);
    dd result;
    if (memo_find(m, q->operation, f, g, &result))
        return result;
    f_level += (action_at(q, f_level) & ACTION_LIFT) != 0;
    int level = f_level < g_level ? f_level : g_level;
    bool in_f = f_level == level, in_g = g_level == level;
    unsigned action = action_at(q, level);
    dd f_high = cofactor(f, in_f, true), g_high = cofactor(g, in_g, true);
    memo_expect(m, q->operation, f_high, g_high);
    dd low = product(m, cofactor(f, in_f, false), cofactor(g, in_g, false), q);
    if (action & ACTION_QUANTIFY && low == DD_TRUE)
        return memo_store(m, q->operation, f, g, low);
    protect(m, low);
    dd high = protect(m, product(m, f_high, g_high, q));
    if (action & ACTION_QUANTIFY)
        result = kernel_or(m, low, high);
    else if (!action && in_f && level_of(f) == level && high == f_high && low == bddnodes[f].low)
        result = f;
    else
        result = node_make(m, level - ((action & ACTION_DROP) != 0), low, high);
    return memo_store(m, q->operation, f, g, unprotect(m, 2, result));
}

dd kernel_product(manager *m, dd f, dd g, quantifier *q) {
    prepare(m, q);
    return product(m, f, g, q);
}

static dd compose(manager *m, dd f, dd g, const quantifier *q);

/* The part of a relation that takes the bit at `level` from one value to another. */
static dd quadrant(dd f, int level, bool from, bool to) {
    f = cofactor(f, level_of(f) == level, from);
    return cofactor(f, level_of(f) == level + 1, to);
}

static dd compose_from(manager *m, dd f, dd g, const quantifier *q, int level, bool from) {
    if (!(action_at(q, level) & ACTION_LIFT))
        return compose(m, cofactor(f, level_of(f) == level, from),
                       cofactor(g, level_of(g) == level, from), q);
    dd ends[2];
    for (int to = 0; to < 2; to++) {
        dd ways[2];
        for (int via = 0; via < 2; via++)
            ways[via] = protect(
                m, compose(m, quadrant(f, level, from, via), quadrant(g, level, via, to), q));
        ends[to] = protect(m, unprotect(m, 2, kernel_or(m, ways[0], ways[1])));
    }
    return unprotect(m, 2, node_make(m, level + 1, ends[0], ends[1]));
}

/* As a product of matrices, which needs no third copy of the bits. */
static dd compose(manager *m, dd f, dd g, const quantifier *q) {
    if (f == DD_FALSE || g == DD_FALSE || (f == DD_TRUE && g == DD_TRUE))
        return f == g ? f : DD_FALSE;
    dd result;
    if (memo_find(m, q->operation + 1, f, g, &result))
        return result;
    int level = level_of(f) < level_of(g) ? level_of(f) : level_of(g);
    level -= (action_at(q, level) & ACTION_QUANTIFY) != 0;
    dd low = protect(m, compose_from(m, f, g, q, level, false));
    result = unprotect(m, 1, node_make(m, level, low, compose_from(m, f, g, q, level, true)));
    return memo_store(m, q->operation + 1, f, g, result);
}

typedef struct request {
    connective apply; /* or NULL for a product */
    dd f, g;
    quantifier *actions;
} request;

static int serve(manager *m, const void *argument) {
    const request *r = argument;
    return r->apply ? r->apply(m, r->f, r->g) : kernel_product(m, r->f, r->g, r->actions);
}

static dd compute(manager *m, connective apply, dd f, dd g, quantifier *q) {
    return dd_root(m, dd_perform(m, serve, &(request){apply, f, g, q}));
}

dd dd_and(manager *m, dd f, dd g) {
    return compute(m, kernel_and, f, g, NULL);
}

dd dd_and_before(manager *m, dd f, dd g, uint64_t deadline) {
    size_t mark = dd_mark(m);
    m->deadline = deadline;
    dd result = dd_and(m, f, g);
    m->deadline = 0;
    return dd_release(m, mark, result);
}

dd dd_or(manager *m, dd f, dd g) {
    return compute(m, kernel_or, f, g, NULL);
}

dd dd_diff(manager *m, dd f, dd g) {
    return compute(m, kernel_diff, f, g, NULL);
}

dd dd_product(manager *m, dd f, dd g, quantifier *q) {
    return compute(m, NULL, f, g, q);
}

static int serve_composition(manager *m, const void *argument) {
    const request *r = argument;
    prepare(m, r->actions);
    return compose(m, r->f, r->g, r->actions);
}

dd dd_compose(manager *m, dd f, dd g, quantifier *backward) {
    return dd_root(m, dd_perform(m, serve_composition, &(request){NULL, f, g, backward}));
}

/* A collection or a reordering may give a cube's number to another node. */
static quantifier *quantifier_of(manager *m, dd cube) {
    pool *p = m->cube_quantifiers.memory;
    if (m->cubes_are_stale) {
        pool_clear(p);
        m->cube_quantifiers = (map){.memory = p};
        m->cubes_are_stale = false;
    }
    quantifier *q = (quantifier *)map_find(&m->cube_quantifiers, (uintptr_t)cube, 0);
    if (q)
        return q;
    q = quantifier_new(p);
    for (dd rest = cube; rest > DD_TRUE; rest = dd_high(m, rest))
        quantifier_add(q, dd_top_variable(m, rest), ACTION_QUANTIFY);
    map_store(&m->cube_quantifiers, (uintptr_t)cube, 0, (uintptr_t)q);
    return q;
}

dd dd_and_exists(manager *m, dd f, dd g, dd cube) {
    return dd_product(m, f, g, quantifier_of(m, cube));
}

dd dd_exists(manager *m, dd f, dd cube) {
    return dd_and_exists(m, f, DD_TRUE, cube);
}
