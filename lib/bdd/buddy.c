/* BuDDy keeps its state in global variables. The build gathers them in two sections, and this file
 * swaps them under a process-wide lock, so that each manager has a BuDDy of its own: its own
 * memory, limits and variable order, and a failure that touches no other. */
#include "bdd/buddy.h"

#include "base/bits.h"
#include "base/error.h"
#include "base/progress.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>

extern char data_start[] __asm__("__start_buddy_data");
extern char data_end[] __asm__("__stop_buddy_data");
extern char bss_start[] __asm__("__start_buddy_bss");
extern char bss_end[] __asm__("__stop_buddy_bss");

enum {
    FIRST_NODES = 1000,
    NODES_PER_CACHE_ENTRY = 8,
    MIN_FREE_PERCENT = 60,
    MAX_INCREASE = 1 << 28, /* INT_MAX overflows in BuDDy */
    MAX_NODES = 1 << 29,
    MAX_VARIABLES = 2000000, /* a node's level has 21 bits */
    NODES_PER_POLL = 1024,
};

/* A ticket lock, so that a long check cannot starve another thread's. */
static pthread_mutex_t queue = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t turn_changed = PTHREAD_COND_INITIALIZER;
static atomic_uint next_ticket, serving;

/* The lock guards these. While it is free, BuDDy's globals are as the program started. */
static manager *active;
static char pristine[4096];
static unsigned nodes_until_poll = NODES_PER_POLL;
static uint64_t turn_started_ns;

static size_t data_size(void) {
    return (size_t)(data_end - data_start);
}

static size_t bss_size(void) {
    return (size_t)(bss_end - bss_start);
}

static void save_globals(char *to) {
    memcpy(to, data_start, data_size());
    memcpy(to + data_size(), bss_start, bss_size());
}

static void load_globals(const char *from) {
    memcpy(data_start, from, data_size());
    memcpy(bss_start, from + data_size(), bss_size());
}

static void deactivate(gmc_context *ctx) {
    save_globals(active->globals);
    load_globals(pristine);
    active->is_active = false;
    active = NULL;
    ctx->yield_lock = NULL;
    pthread_mutex_lock(&queue);
    serving++;
    pthread_cond_broadcast(&turn_changed);
    pthread_mutex_unlock(&queue);
}

static void take_lock(manager *m) {
    before_callback(m->ctx);
    pthread_mutex_lock(&queue);
    unsigned ticket = next_ticket++;
    while (serving != ticket)
        pthread_cond_wait(&turn_changed, &queue);
    pthread_mutex_unlock(&queue);
    save_globals(pristine);
    turn_started_ns = 0;
    active = m;
    m->is_active = true;
    m->ctx->yield_lock = deactivate;
}

void buddy_activate(manager *m) {
    take_lock(m);
    load_globals(m->globals);
}

static bool turn_is_over(void) {
    enum { TURN_NS = 2000000 };
    if (next_ticket - serving == 1)
        return false;
    uint64_t now = monotonic_ns();
    if (!turn_started_ns)
        turn_started_ns = now;
    return now - turn_started_ns > TURN_NS;
}

/* BuDDy's operations make every node through here, so it is where they can be stopped or paused. */
int buddy_shim_makenode(unsigned level, int low, int high) {
    if (__builtin_expect(--nodes_until_poll == 0, 0)) {
        manager *m = active;
        nodes_until_poll = NODES_PER_POLL;
        if (turn_is_over())
            deactivate(m->ctx);
        spend(m->ctx, NODES_PER_POLL);
        buddy_enter(m);
    }
    return bdd_makenode(level, low, high);
}

/* Zeroed, since BuDDy's garbage collector reads slots that nothing has written. */
void *buddy_shim_malloc(size_t size) {
    return pool_realloc(active->memory, NULL, size);
}

void *buddy_shim_calloc(size_t count, size_t size) {
    return buddy_shim_malloc(count * size);
}

void *buddy_shim_realloc(void *memory, size_t size) {
    return pool_realloc(active->memory, memory, size);
}

void buddy_shim_free(void *memory) {
    if (memory)
        pool_realloc(active->memory, memory, 0);
}

/* BuDDy wants witnesses for its primality test, which must not come from the host's sequence. */
int buddy_shim_rand(void) {
    static uint32_t state = 1;
    state = state * 1103515245U + 12345U;
    return (int)(state >> 1);
}

/* BuDDy times each collection with a system call, for statistics that nothing reads. */
long buddy_shim_clock(void) {
    return 0;
}

void buddy_shim_exit(int status) {
    raise_error(active->ctx, GMC_ERROR_INTERNAL, "BuDDy gave up with status %d", status);
}

/* Only the default hooks print, and ours replace them. */
FILE *buddy_shim_stdout;
FILE *buddy_shim_stderr;

/* Returning would let every later operation answer false. */
static void on_error(int code) {
    if (code == BDD_NODENUM || code == BDD_NODES)
        raise_error(active->ctx, GMC_ERROR_LIMIT, "the limit on BDD nodes was reached");
    raise_error(active->ctx, GMC_ERROR_INTERNAL, "BuDDy: %s", bdd_errstring(code));
}

static void pin(manager *m, uint64_t *seen, const dd_vec *roots) {
    for (size_t i = 0; i < roots->count; i++) {
        dd f = roots->at[i];
        if (bits_has(seen, (size_t)f))
            continue;
        bits_add(seen, (size_t)f);
        vec_push(m->memory, &m->pinned, bdd_addref(f));
    }
}

/* Once each, because BuDDy's counts stick at 1,023. */
void buddy_pin_roots(manager *m) {
    size_t nodes = (size_t)bdd_getallocnum();
    uint64_t *seen = bits_new(m->memory, nodes);
    pin(m, seen, &m->stack);
    pin(m, seen, &m->slots);
    pool_release(m->memory, seen, bits_words(nodes) * sizeof *seen);
}

void buddy_unpin_roots(manager *m) {
    while (m->pinned.count)
        bdd_delref(vec_pop(&m->pinned));
}

static void on_collection(int is_starting, bddGbcStat *statistics) {
    (void)statistics;
    if (is_starting)
        buddy_pin_roots(active);
    else
        buddy_unpin_roots(active);
}

static void before_freeing(void *argument) {
    manager *m = argument;
    if (m->is_active)
        deactivate(m->ctx);
}

manager *manager_new(pool *p, size_t variable_count) {
    gmc_context *ctx = p->ctx;
    if (variable_count > MAX_VARIABLES)
        raise_error(ctx, GMC_ERROR_LIMIT, "the check needs more than %d BDD variables",
                    MAX_VARIABLES);
    if (data_size() + bss_size() > sizeof pristine)
        raise_error(ctx, GMC_ERROR_INTERNAL, "this BuDDy has more global state than version 2.4");
    manager *m = NEW(p, manager);
    m->ctx = ctx;
    m->memory = p;
    m->variable_count = variable_count ? variable_count : 1;
    m->globals = pool_alloc(p, data_size() + bss_size(), 1);
    pool_defer(p, before_freeing, m);
    take_lock(m);

    /* Room for the variables' own nodes: bdd_setvarnum() must not collect garbage. */
    int nodes = FIRST_NODES + 4 * (int)m->variable_count;
    bdd_init(nodes, nodes / NODES_PER_CACHE_ENTRY);
    bdd_error_hook(on_error);
    bdd_gbc_hook(on_collection);
    bdd_setvarnum((int)m->variable_count);
    bdd_setcacheratio(NODES_PER_CACHE_ENTRY);
    bdd_setminfreenodes(MIN_FREE_PERCENT);
    bdd_setmaxincrease(MAX_INCREASE);
    uint64_t limit = ctx->options.max_nodes;
    bdd_setmaxnodenum(limit && limit < MAX_NODES ? (int)limit : MAX_NODES);
    return m;
}
