/* What makes BuDDy safe to call. Only the files that implement dd.h and moves.h include this. */
#ifndef GMC_BDD_BUDDY_H
#define GMC_BDD_BUDDY_H

#include "base/context.h"
#include "base/map.h"
#include "bdd/dd.h"

#include <bdd.h>

/* The deepest recursion, with a garbage collection's on top of it. */
enum { STACK_PER_VARIABLE = 512 };

/* A result of one of our own recursions. An entry with operation 0 is empty. */
typedef struct memo_entry {
    dd first, second, result;
    uint32_t operation;
} memo_entry;

enum { OPERATION_AND = 1, OPERATION_OR, OPERATION_DIFF, FIRST_FREE_OPERATION };

typedef struct reordering {
    index_vec blocks; /* of each variable: those with one number stay side by side */
    bool is_allowed;  /* now */
    bool keeps_deadlines;

    uint64_t next_look, last_work;
    size_t threshold; /* live nodes */
    uint32_t version; /* counts the changes of order */
} reordering;

struct manager {
    memo_entry *memo;
    uint32_t memo_mask, operation_count;
    int steps_until_poll;
    uint64_t work; /* steps of recursion so far */
    gmc_context *ctx;
    pool *memory;
    char *globals;  /* BuDDy's, while another manager's are in place */
    bool is_active; /* its context holds the lock, and its globals are in place */
    size_t variable_count;
    dd_vec stack, slots;
    index_vec free_slots;
    dd_vec pinned;
    map cube_quantifiers; /* in a pool of their own, until `cubes_are_stale` */
    bool cubes_are_stale;
    bool is_saturating;
    reordering reorder;
    jmp_buf *escape;   /* out of the running operation, to reorder or to give up; or NULL */
    uint64_t deadline; /* in work; 0 for none */
    work_meter *meter;
};

void buddy_activate(manager *m);

static inline void buddy_enter(manager *m) {
    if (!m->is_active)
        buddy_activate(m);
}

/* Lets other threads have BuDDy, if they have waited long, and is a cancellation point. */
void buddy_pause(manager *m, size_t steps);
/* The same, every so many steps of a recursion; it may also leave the operation to reorder. */
void buddy_poll(manager *m);
/* Grows the memo, if it has fewer entries. */
void memo_reserve(manager *m, size_t entries);
/* bdd_makenode() when the table is full. */
dd buddy_grow_and_make(manager *m, int level, dd low, dd high);

/* The one door to recursive functions, any of which may collect garbage. It finds them a stack,
 * starts them again after a reordering, and does not root the result. That is DD_UNKNOWN if
 * `deadline` passed, and then what it was working on is left on the stack. */
typedef int (*dd_work)(manager *m, const void *argument);
int dd_perform(manager *m, dd_work work, const void *argument);

static inline bool is_overdue(const manager *m) {
    return m->deadline && m->work > m->deadline;
}

/* reorder.c */
bool reorder_is_due(manager *m);
void reorder_now(manager *m);

/* BuDDy 2.4 exports these, though bdd.h does not declare them. manager_new() checks the layout. */
typedef struct buddy_node {
    unsigned references : 10, level : 22;
    dd low, high; /* a free node's `low` is -1 */
    int bucket, next;
} buddy_node;

#pragma GCC visibility push(hidden)
extern buddy_node *bddnodes;
extern int bddnodesize, bddfreepos, bddresized;
extern int *bddvar2level, *bddlevel2var, *bddrefstack, *bddrefstacktop;
int bdd_makenode(unsigned level, int low, int high);
int bdd_noderesize(int rehashes);
#pragma GCC visibility pop

/* What make-private-buddy points BuDDy's calls to. */
void *buddy_shim_malloc(size_t size);
void *buddy_shim_calloc(size_t count, size_t size);
void *buddy_shim_realloc(void *memory, size_t size);
void buddy_shim_free(void *memory);
int buddy_shim_rand(void);
long buddy_shim_clock(void);
[[noreturn]] void buddy_shim_exit(int status);
int buddy_shim_makenode(unsigned level, int low, int high);

#endif
