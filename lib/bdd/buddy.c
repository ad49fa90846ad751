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
#include <sys/param.h>

extern char data_start[] __asm__("__start_buddy_data");
extern char data_end[] __asm__("__stop_buddy_data");
extern char bss_start[] __asm__("__start_buddy_bss");
extern char bss_end[] __asm__("__stop_buddy_bss");

enum {
    FIRST_NODES = 1000,
    NODES_PER_CACHE_ENTRY = 16, /* in each of BuDDy's six caches */
    NODES_PER_MEMO_ENTRY = 2,   /* at most */
    EAGER_NODES = 200000,       /* a smaller table grows rather than lose what it has cached */
    EAGER_SATURATION_NODES = 1200000, /* it comes back to results that no root holds */
    BYTES_PER_NODE = 64,
    MIN_FREE_PERCENT = 60,
    MAX_INCREASE = 1 << 28, /* INT_MAX overflows in BuDDy */
    MAX_NODES = 1 << 29,
    MAX_VARIABLES = 2000000, /* a node's level has 21 bits */
    STEPS_PER_POLL = 1024,
    VARIABLES_PER_POLL = 1 << 15,
};

/* A ticket lock, so that a long check cannot starve another thread's. */
static pthread_mutex_t queue = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t turn_changed = PTHREAD_COND_INITIALIZER;
static atomic_uint next_ticket, serving;

/* The lock guards these. While it is free, BuDDy's globals are as the program started. */
static manager *active;
static char pristine[4096];
static uint64_t turn_started_ns;

static size_t data_size(void) {
    return (uintptr_t)data_end - (uintptr_t)data_start;
}

static size_t bss_size(void) {
    return (uintptr_t)bss_end - (uintptr_t)bss_start;
}

static void save_globals(char *to) {
    memcpy(to, data_start, data_size());
    memcpy(to + data_size(), bss_start, bss_size());
}

static void load_globals(const char *from) {
    memcpy(data_start, from, data_size());
    memcpy(bss_start, from + data_size(), bss_size());
}

/* Returns with `queue` locked. */
static void await_turn(void) {
    pthread_mutex_lock(&queue);
    unsigned ticket = next_ticket++;
    while (serving != ticket)
        pthread_cond_wait(&turn_changed, &queue);
}

/* Unlocks `queue`. */
static void end_turn(void) {
    serving++;
    pthread_cond_broadcast(&turn_changed);
    pthread_mutex_unlock(&queue);
}

/* The threads that were waiting do not exist in the child. */
static void forget_waiters(void) {
    serving = next_ticket;
    pthread_cond_init(&turn_changed, NULL);
    pthread_mutex_unlock(&queue);
}

/* fork() takes a turn, so that the child gets a BuDDy that nobody is using. */
static void prepare_for_forks(void) {
    pthread_atfork(await_turn, end_turn, forget_waiters);
}

static void deactivate(gmc_context *ctx) {
    save_globals(active->globals);
    load_globals(pristine);
    active->is_active = false;
    active = NULL;
    ctx->yield_lock = NULL;
    pthread_mutex_lock(&queue);
    end_turn();
}

static void take_lock(manager *m) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    before_callback(m->ctx);
    pthread_once(&once, prepare_for_forks);
    await_turn();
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

void buddy_pause(manager *m, size_t steps) {
    if (turn_is_over())
        deactivate(m->ctx);
    spend(m->ctx, steps);
    if (m->meter && (m->meter->done += steps) > m->meter->limit && m->meter->limit)
        raise_error(m->ctx, GMC_ERROR_LIMIT, "a trial took too many steps");
    buddy_enter(m);
}

void buddy_poll(manager *m) {
    m->steps_until_poll = STEPS_PER_POLL;
    m->work += STEPS_PER_POLL;
    buddy_pause(m, STEPS_PER_POLL);
    if (m->escape && (is_overdue(m) || reorder_is_due(m)))
        longjmp(*m->escape, 1);
}

static bool has_room_to_spare(const gmc_context *ctx) {
    uint64_t limit = ctx->options.max_memory;
    return !limit || ctx->bytes_in_use + (uint64_t)bddnodesize * BYTES_PER_NODE < limit / 4;
}

dd buddy_grow_and_make(manager *m, int level, dd low, dd high) {
    if (bddnodesize < (m->is_saturating ? EAGER_SATURATION_NODES : EAGER_NODES) &&
        has_room_to_spare(m->ctx))
        bdd_noderesize(true);
    vec_push(m->memory, &m->stack, low);
    vec_push(m->memory, &m->stack, high);
    dd node = bdd_makenode((unsigned)level, low, high);
    m->stack.count -= 2;
    return node;
}

/* BuDDy's operations make every node through here, so it is where they can be stopped or paused. */
int buddy_shim_makenode(unsigned level, int low, int high) {
    manager *m = active;
    if (__builtin_expect(--m->steps_until_poll < 0, 0))
        buddy_poll(m);
    return bddfreepos ? bdd_makenode(level, low, high)
                      : buddy_grow_and_make(m, (int)level, low, high);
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
static void pin_roots(manager *m) {
    size_t nodes = (size_t)bdd_getallocnum();
    uint64_t *seen = bits_new(m->memory, nodes);
    pin(m, seen, &m->stack);
    pin(m, seen, &m->slots);
    pool_release(m->memory, seen, bits_words(nodes) * sizeof *seen);
}

static bool is_free(dd f) {
    return bddnodes[f].low < 0 && f > DD_TRUE;
}

static void forget_the_dead(manager *m) {
    for (size_t i = 0; i <= m->memo_mask; i++) {
        memo_entry *e = &m->memo[i];
        if (e->operation && (is_free(e->first) || is_free(e->second) || is_free(e->result)))
            e->operation = 0;
    }
    m->cubes_are_stale = true;
}

static int node_limit(const gmc_context *ctx) {
    uint64_t limit = ctx->options.max_nodes;
    return limit && limit < MAX_NODES ? (int)limit : MAX_NODES;
}

static void on_collection(int is_starting, bddGbcStat *statistics) {
    manager *m = active;
    if (is_starting) {
        pin_roots(m);
        return;
    }
    while (m->pinned.count)
        bdd_delref(vec_pop(&m->pinned));
    forget_the_dead(m);
    /* A table that cannot grow and stays full would be collected over and over. */
    int limit = node_limit(m->ctx);
    if (statistics->nodes - statistics->freenodes > limit - limit / 16)
        on_error(BDD_NODENUM);
}

void memo_reserve(manager *m, size_t entries) {
    size_t old_size = m->memo ? (size_t)m->memo_mask + 1 : 0, size = old_size ? old_size : 256;
    while (size < entries)
        size *= 2;
    m->memo = pool_resize(m->memory, m->memo, old_size * sizeof *m->memo, size * sizeof *m->memo);
    m->memo_mask = (uint32_t)size - 1;
    if (!old_size)
        memset(m->memo, 0, size * sizeof *m->memo);
    /* An entry's new place is its old one with more high bits, so one of its copies is there. */
    for (size_t filled = old_size; filled && filled < size; filled *= 2)
        memcpy(m->memo + filled, m->memo, filled * sizeof *m->memo);
}

static void on_resize(int, int nodes) {
    memo_reserve(active, (size_t)nodes / NODES_PER_MEMO_ENTRY);
}

static void check_layout(manager *m) {
    int last = (int)m->variable_count - 1;
    buddy_node node = bddnodes[bdd_ithvar(last)];
    if (node.level != (unsigned)last || node.low != DD_FALSE || node.high != DD_TRUE)
        raise_error(m->ctx, GMC_ERROR_INTERNAL, "this BuDDy's nodes are not those of version 2.4");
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
    m->operation_count = FIRST_FREE_OPERATION;
    m->cube_quantifiers.memory = pool_child(p);
    m->variable_count = variable_count ? variable_count : 1;
    m->globals = pool_alloc(p, data_size() + bss_size(), 1);
    pool_defer(p, before_freeing, m);
    take_lock(m);

    /* Room for the variables' own nodes: bdd_setvarnum() must not collect garbage. */
    int nodes = FIRST_NODES + 3 * (int)m->variable_count;
    bdd_init(nodes, nodes / NODES_PER_CACHE_ENTRY);
    bdd_error_hook(on_error);
    bdd_gbc_hook(on_collection);
    bdd_resize_hook(on_resize);
    on_resize(0, nodes);
    for (size_t made = 0; made < m->variable_count; buddy_pause(m, made)) {
        made = MIN(made + VARIABLES_PER_POLL, m->variable_count);
        bdd_setvarnum((int)made);
    }
    check_layout(m);
    bdd_setcacheratio(NODES_PER_CACHE_ENTRY);
    bdd_setminfreenodes(MIN_FREE_PERCENT);
    bdd_setmaxincrease(MAX_INCREASE);
    bdd_setmaxnodenum(node_limit(ctx) > bddnodesize ? node_limit(ctx) : bddnodesize + 1);
    return m;
}
