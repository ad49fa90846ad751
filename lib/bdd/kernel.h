/* Recursions of our own on BuDDy's nodes, for what BuDDy lacks: products that rename as they go,
 * saturation, and a memo that grows during an operation and survives collections. They run inside
 * dd_perform(), and their operands must be rooted or lie under a root. */
#ifndef GMC_BDD_KERNEL_H
#define GMC_BDD_KERNEL_H

#include "bdd/buddy.h"
#include "bdd/moves.h"

enum { NODE_MARK = 1 << 21 }; /* in a node's level */

/* The constants lie below every variable. */
static inline int level_of(dd f) {
    return bddnodes[f].level;
}

static inline dd cofactor(dd f, bool depends, bool value) {
    return !depends ? f : value ? bddnodes[f].high : bddnodes[f].low;
}

static inline dd node_make(manager *m, int level, dd low, dd high) {
    if (low == high)
        return low;
    return bddfreepos ? bdd_makenode((unsigned)level, low, high)
                      : buddy_grow_and_make(m, level, low, high);
}

/* Roots `f` until the matching unprotect(). */
static inline dd protect(manager *m, dd f) {
    vec_push(m->memory, &m->stack, f);
    return f;
}

static inline dd unprotect(manager *m, size_t count, dd result) {
    m->stack.count -= count;
    return result;
}

static inline memo_entry *memo_place(const manager *m, uint32_t operation, dd first, dd second) {
    uint64_t hash = (uint64_t)first * UINT64_C(0x9e3779b97f4a7c15) +
                    (uint64_t)second * UINT64_C(0xc2b2ae3d27d4eb4f) +
                    operation * UINT64_C(0x165667b19e3779f9);
    return &m->memo[hash >> 32 & m->memo_mask];
}

/* For a call that comes after another, so that its cache misses overlap with that one's work. */
static inline void memo_expect(const manager *m, uint32_t operation, dd first, dd second) {
    __builtin_prefetch(memo_place(m, operation, first, second));
    __builtin_prefetch(&bddnodes[first]);
    __builtin_prefetch(&bddnodes[second]);
}

/* A miss counts as a step of work. */
static inline bool memo_find(manager *m, uint32_t operation, dd first, dd second, dd *result) {
    const memo_entry *e = memo_place(m, operation, first, second);
    __builtin_prefetch(&bddnodes[first]);
    __builtin_prefetch(&bddnodes[second]);
    if (e->first == first && e->second == second && e->operation == operation) {
        *result = e->result;
        return true;
    }
    if (__builtin_expect(--m->steps_until_poll < 0, 0))
        buddy_poll(m);
    return false;
}

static inline dd memo_store(manager *m, uint32_t operation, dd first, dd second, dd result) {
    *memo_place(m, operation, first, second) = (memo_entry){first, second, result, operation};
    return result;
}

/* The first of `count` numbers for operations that no memo entry has. */
uint32_t memo_new_operations(manager *m, size_t count);

dd kernel_and(manager *m, dd f, dd g);
dd kernel_or(manager *m, dd f, dd g);
dd kernel_diff(manager *m, dd f, dd g);
dd kernel_product(manager *m, dd f, dd g, quantifier *q);
/* The highest level that has an action. */
int quantifier_top(manager *m, quantifier *q);

/* Appends the unmarked nodes of `f`, until there are more than `enough`, and marks them. Nothing
 * else may happen to the manager until they are unmarked. */
void nodes_visit(manager *m, dd f, size_t enough, dd_vec *nodes);
void nodes_unmark(const dd_vec *nodes);

#endif
