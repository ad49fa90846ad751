#include "bdd/dd.h"

#include "base/progress.h"
#include "base/stack.h"
#include "bdd/buddy.h"

size_t dd_mark(const manager *m) {
    return m->stack.count;
}

static dd root(manager *m, dd f) {
    if (f > DD_TRUE)
        vec_push(m->memory, &m->stack, f);
    return f;
}

dd dd_release(manager *m, size_t mark, dd result) {
    m->stack.count = mark;
    return root(m, result);
}

uint32_t dd_slot_new(manager *m, dd f) {
    if (m->free_slots.count) {
        uint32_t slot = vec_pop(&m->free_slots);
        m->slots.at[slot] = f;
        return slot;
    }
    /* Freeing a slot must not fail. */
    vec_reserve(m->memory, &m->free_slots, m->slots.count + 1);
    vec_push(m->memory, &m->slots, f);
    return (uint32_t)m->slots.count - 1;
}

dd *dd_slot(manager *m, uint32_t slot) {
    return &m->slots.at[slot];
}

void dd_slot_free(manager *m, uint32_t slot) {
    m->slots.at[slot] = DD_FALSE;
    m->free_slots.at[m->free_slots.count++] = slot;
}

dd dd_keep(manager *m, dd f) {
    dd_slot_new(m, f);
    return f;
}

typedef enum operation_kind {
    NOT,
    APPLY,
    ITE,
    NODE,
    EXISTS,
    AND_EXISTS,
    RESTRICT,
    RENAME,
    SIZE
} operation_kind;

typedef struct operation {
    operation_kind kind;
    int a, b, c;
    dd_renaming *renaming;
} operation;

/* BuDDy's cache keys keep only the low 24 bits of a cube's number. */
static void avoid_cube_clash(manager *m, dd cube) {
    enum { EXACT_BELOW = 1 << 24 };
    if (cube != m->last_cube && (cube >= EXACT_BELOW || m->last_cube >= EXACT_BELOW))
        bdd_operator_reset();
    m->last_cube = cube;
}

DEEPER2(int, perform, manager *, const operation *)

/* The one door to BuDDy's recursive functions, any of which may collect garbage. */
static int perform(manager *m, const operation *o) {
    gmc_context *ctx = m->ctx;
    dd_reserve_stack(m);
    if (stack_is_low(ctx))
        return perform_deeper(ctx, m, o);
    spend(ctx, 4);
    buddy_enter(m);
    switch (o->kind) {
    case NOT: return bdd_not(o->a);
    case APPLY: return bdd_apply(o->a, o->b, o->c);
    case ITE: return bdd_ite(o->a, o->b, o->c);
    case NODE: return bdd_makenode((unsigned)bdd_var2level(o->a), o->b, o->c);
    case EXISTS: avoid_cube_clash(m, o->b); return bdd_exist(o->a, o->b);
    case AND_EXISTS: avoid_cube_clash(m, o->c); return bdd_appex(o->a, o->b, bddop_and, o->c);
    case RESTRICT: avoid_cube_clash(m, o->b); return bdd_restrict(o->a, o->b);
    case RENAME: return bdd_replace(o->a, (bddPair *)o->renaming);
    default: return bdd_nodecount(o->a);
    }
}

void dd_reserve_stack(manager *m) {
    size_t needed = m->variable_count * STACK_PER_VARIABLE;
    if (m->ctx->stack_reserve < needed)
        m->ctx->stack_reserve = needed;
}

static dd compute(manager *m, operation_kind kind, int a, int b, int c) {
    return root(m, perform(m, &(operation){kind, a, b, c, NULL}));
}

dd dd_variable(manager *m, int variable) {
    buddy_enter(m);
    return bdd_ithvar(variable);
}

dd dd_not(manager *m, dd f) {
    return compute(m, NOT, f, 0, 0);
}

dd dd_and(manager *m, dd f, dd g) {
    return compute(m, APPLY, f, g, bddop_and);
}

dd dd_or(manager *m, dd f, dd g) {
    return compute(m, APPLY, f, g, bddop_or);
}

dd dd_xor(manager *m, dd f, dd g) {
    return compute(m, APPLY, f, g, bddop_xor);
}

dd dd_iff(manager *m, dd f, dd g) {
    return compute(m, APPLY, f, g, bddop_biimp);
}

/* BuDDy's own difference has no short cuts at the constants, and its if-then-else has. */
dd dd_diff(manager *m, dd f, dd g) {
    return f == g || f == DD_FALSE ? DD_FALSE : compute(m, ITE, g, DD_FALSE, f);
}

dd dd_ite(manager *m, dd f, dd then, dd otherwise) {
    return compute(m, ITE, f, then, otherwise);
}

dd dd_node(manager *m, int variable, dd low, dd high) {
    return compute(m, NODE, variable, low, high);
}

dd dd_cube(manager *m, const int *variables, size_t count) {
    uint32_t *levels = NEW_ARRAY(m->memory, uint32_t, count);
    buddy_enter(m);
    for (size_t i = 0; i < count; i++)
        levels[i] = (uint32_t)bdd_var2level(variables[i]);
    size_t distinct = indices_sort_unique(levels, count);
    size_t mark = dd_mark(m);
    dd cube = DD_TRUE;
    while (distinct-- > 0)
        cube = dd_node(m, bdd_level2var((int)levels[distinct]), DD_FALSE, cube);
    pool_release(m->memory, levels, count * sizeof *levels);
    return dd_release(m, mark, cube);
}

dd dd_exists(manager *m, dd f, dd cube) {
    return compute(m, EXISTS, f, cube, 0);
}

dd dd_and_exists(manager *m, dd f, dd g, dd cube) {
    return compute(m, AND_EXISTS, f, g, cube);
}

dd dd_restrict(manager *m, dd f, dd assignment) {
    return compute(m, RESTRICT, f, assignment, 0);
}

dd_renaming *dd_renaming_new(manager *m, const int *from, const int *to, size_t count) {
    buddy_enter(m);
    bddPair *pairs = bdd_newpair();
    for (size_t i = 0; i < count; i++)
        bdd_setpair(pairs, from[i], to[i]);
    return (dd_renaming *)pairs;
}

dd dd_rename(manager *m, dd f, dd_renaming *renaming) {
    return root(m, perform(m, &(operation){RENAME, f, 0, 0, renaming}));
}

int dd_top_variable(manager *m, dd f) {
    buddy_enter(m);
    return bdd_var(f);
}

dd dd_low(manager *m, dd f) {
    buddy_enter(m);
    return bdd_low(f);
}

dd dd_high(manager *m, dd f) {
    buddy_enter(m);
    return bdd_high(f);
}

size_t dd_size(manager *m, dd f) {
    return (size_t)perform(m, &(operation){SIZE, f, 0, 0, NULL});
}
