#include "bdd/dd.h"

#include "base/bits.h"
#include "base/progress.h"
#include "base/stack.h"
#include "bdd/kernel.h"

size_t dd_mark(const manager *m) {
    return m->stack.count;
}

dd dd_root(manager *m, dd f) {
    if (f > DD_TRUE)
        vec_push(m->memory, &m->stack, f);
    return f;
}

dd dd_release(manager *m, size_t mark, dd result) {
    m->stack.count = mark;
    return dd_root(m, result);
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

static bool try_work(manager *m, dd_work work, const void *argument, int *result) {
    jmp_buf escape;
    if (setjmp(escape)) {
        m->escape = NULL;
        return false;
    }
    m->escape = &escape;
    *result = work(m, argument);
    m->escape = NULL;
    return true;
}

DEEPER3(int, perform, manager *, dd_work, const void *)

static int perform(manager *m, dd_work work, const void *argument) {
    gmc_context *ctx = m->ctx;
    dd_reserve_stack(m);
    if (stack_is_low(ctx))
        return perform_deeper(ctx, m, work, argument);
    spend(ctx, 4);
    buddy_enter(m);
    if (!m->reorder.is_allowed && !m->deadline)
        return work(m, argument);
    if (is_overdue(m))
        return DD_UNKNOWN;
    size_t mark = dd_mark(m);
    int result = DD_UNKNOWN;
    /* What an abandoned attempt leaves on the stack steers the sifting. */
    for (; !try_work(m, work, argument, &result) && !is_overdue(m); m->stack.count = mark)
        reorder_now(m);
    return result;
}

int dd_perform(manager *m, dd_work work, const void *argument) {
    return perform(m, work, argument);
}

typedef enum operation_kind { NOT, APPLY, ITE, NODE, RESTRICT, SIMPLIFY, RENAME } operation_kind;

struct dd_renaming {
    int *from, *to;
    size_t count;
    bddPair *pairs; /* BuDDy's form, which is by level */
    uint32_t version;
};

typedef struct operation {
    operation_kind kind;
    int a, b, c;
    dd_renaming *renaming;
} operation;

static bddPair *pairs_of(manager *m, dd_renaming *r) {
    if (r->pairs && r->version == m->reorder.version)
        return r->pairs;
    bdd_freepair(r->pairs);
    r->pairs = bdd_newpair();
    r->version = m->reorder.version;
    for (size_t i = 0; i < r->count; i++)
        bdd_setpair(r->pairs, r->from[i], r->to[i]);
    return r->pairs;
}

static int call_buddy(manager *m, const void *argument) {
    const operation *o = argument;
    if (o->kind == NODE)
        return node_make(m, bddvar2level[o->a], o->b, o->c);
    /* BuDDy fits its caches to the table only as one of its own operations ends. */
    if (bddresized)
        bdd_not(DD_FALSE);
    switch (o->kind) {
    case NOT: return bdd_not(o->a);
    case APPLY: return bdd_apply(o->a, o->b, o->c);
    case ITE: return bdd_ite(o->a, o->b, o->c);
    case RESTRICT: return bdd_restrict(o->a, o->b);
    case SIMPLIFY: return bdd_simplify(o->a, o->b);
    default: return bdd_replace(o->a, pairs_of(m, o->renaming));
    }
}

void dd_reserve_stack(manager *m) {
    size_t needed = m->variable_count * STACK_PER_VARIABLE;
    if (m->ctx->stack_reserve < needed)
        m->ctx->stack_reserve = needed;
}

static dd compute(manager *m, operation_kind kind, int a, int b, int c) {
    return dd_root(m, perform(m, call_buddy, &(operation){kind, a, b, c, NULL}));
}

dd dd_variable(manager *m, int variable) {
    buddy_enter(m);
    return bdd_ithvar(variable);
}

dd dd_not(manager *m, dd f) {
    return compute(m, NOT, f, 0, 0);
}

dd dd_xor(manager *m, dd f, dd g) {
    return compute(m, APPLY, f, g, bddop_xor);
}

dd dd_iff(manager *m, dd f, dd g) {
    return compute(m, APPLY, f, g, bddop_biimp);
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

dd dd_restrict(manager *m, dd f, dd assignment) {
    return compute(m, RESTRICT, f, assignment, 0);
}

dd dd_simplify(manager *m, dd f, dd care) {
    return care == DD_FALSE ? DD_FALSE : compute(m, SIMPLIFY, f, care, 0);
}

dd_renaming *dd_renaming_new(manager *m, const int *from, const int *to, size_t count) {
    dd_renaming *r = NEW(m->memory, dd_renaming);
    r->from = (int *)(void *)pool_copy(m->memory, from, count * sizeof *from);
    r->to = (int *)(void *)pool_copy(m->memory, to, count * sizeof *to);
    r->count = count;
    return r;
}

dd dd_rename(manager *m, dd f, dd_renaming *renaming) {
    return dd_root(m, perform(m, call_buddy, &(operation){RENAME, f, 0, 0, renaming}));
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

int dd_level(manager *m, int variable) {
    buddy_enter(m);
    return bddvar2level[variable];
}

int dd_variable_at(manager *m, int level) {
    buddy_enter(m);
    return bddlevel2var[level];
}

uint64_t dd_work_done(const manager *m) {
    return m->work;
}

void dd_attach_meter(manager *m, work_meter *meter) {
    m->meter = meter;
}

void dd_spend(manager *m, size_t steps) {
    buddy_enter(m);
    buddy_pause(m, steps);
}

void dd_set_deadline(manager *m, uint64_t deadline) {
    m->deadline = deadline;
}

void nodes_visit(manager *m, dd f, size_t enough, dd_vec *nodes) {
    size_t next = nodes->count;
    for (dd parts[2] = {f, DD_FALSE};; next++) {
        for (int i = 0; i < 2; i++) {
            if (parts[i] > DD_TRUE && !(bddnodes[parts[i]].level & NODE_MARK)) {
                vec_push(m->memory, nodes, parts[i]);
                bddnodes[parts[i]].level |= NODE_MARK;
            }
        }
        if (next == nodes->count || nodes->count > enough)
            return;
        if ((next + 1) % ITEMS_PER_LOOK == 0)
            stop_if_asked(m->ctx);
        parts[0] = bddnodes[nodes->at[next]].low;
        parts[1] = bddnodes[nodes->at[next]].high;
    }
}

void nodes_unmark(const dd_vec *nodes) {
    for (size_t i = 0; i < nodes->count; i++)
        bddnodes[nodes->at[i]].level &= NODE_MARK - 1;
}

static dd_vec nodes_of(manager *m, dd f, size_t enough) {
    dd_vec nodes = {0};
    buddy_enter(m);
    nodes_visit(m, f, enough, &nodes);
    nodes_unmark(&nodes);
    return nodes;
}

static size_t size_up_to(manager *m, dd f, size_t enough) {
    dd_vec nodes = nodes_of(m, f, enough);
    size_t size = nodes.count;
    vec_release(m->memory, &nodes);
    spend(m->ctx, size);
    return size;
}

size_t dd_size(manager *m, dd f) {
    return size_up_to(m, f, SIZE_MAX);
}

bool dd_exceeds(manager *m, dd f, size_t nodes) {
    return size_up_to(m, f, nodes) > nodes;
}

dd dd_smaller(manager *m, dd f, dd g) {
    return f == g || dd_exceeds(m, g, dd_size(m, f)) ? f : g;
}

void dd_support(manager *m, dd f, pool *p, index_vec *variables) {
    dd_vec nodes = nodes_of(m, f, SIZE_MAX);
    uint64_t *found = bits_new(m->memory, m->variable_count);
    for (size_t i = 0; i < nodes.count; i++)
        bits_add(found, (size_t)bddlevel2var[level_of(nodes.at[i])]);
    FOR_EACH_BIT (variable, found, m->variable_count)
        vec_push(p, variables, (uint32_t)variable);
    pool_release(m->memory, found, bits_words(m->variable_count) * sizeof *found);
    spend(m->ctx, nodes.count);
    vec_release(m->memory, &nodes);
}
