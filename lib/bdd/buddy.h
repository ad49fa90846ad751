/* What makes BuDDy safe to call. Only buddy.c and the dd functions include this. */
#ifndef GMC_BDD_BUDDY_H
#define GMC_BDD_BUDDY_H

#include "base/context.h"
#include "bdd/dd.h"

#include <bdd.h>

/* BuDDy's recursion, with a garbage collection's on top of it. */
enum { STACK_PER_VARIABLE = 256 };

struct manager {
    gmc_context *ctx;
    pool *memory;
    char *globals;  /* BuDDy's, while another manager's are in place */
    bool is_active; /* its context holds the lock, and its globals are in place */
    size_t variable_count;
    dd_vec stack, slots;
    index_vec free_slots;
    dd_vec pinned;
    dd last_cube;
};

void buddy_activate(manager *m);

static inline void buddy_enter(manager *m) {
    if (!m->is_active)
        buddy_activate(m);
}

/* Gives each root one BuDDy reference, and takes it back. */
void buddy_pin_roots(manager *m);
void buddy_unpin_roots(manager *m);

/* Exported by BuDDy 2.4, though bdd.h does not declare them. */
int bdd_makenode(unsigned level, int low, int high);
void bdd_operator_reset(void);

/* What make-private-buddy points BuDDy's calls to. */
void *buddy_shim_malloc(size_t size);
void *buddy_shim_calloc(size_t count, size_t size);
void *buddy_shim_realloc(void *memory, size_t size);
void buddy_shim_free(void *memory);
int buddy_shim_rand(void);
long buddy_shim_clock(void);
_Noreturn void buddy_shim_exit(int status);
int buddy_shim_makenode(unsigned level, int low, int high);

#endif
