#include "model/symbolic/diagram.h"

#include "base/bits.h"
#include "base/call.h"
#include "base/progress.h"
#include "model/symbolic/assignment.h"

#include <string.h>
#include <tommath.h>

diagram *diagram_new(pool *p, const symbolic *s, const uint32_t *order) {
    diagram *d = NEW(p, diagram);
    d->bits = pool_alloc_raw(p, s->owners.count, sizeof *d->bits);
    spend(s->ctx, s->owners.count);
    for (uint32_t i = 0; i < s->owners.count; i++) {
        uint32_t bit = order ? order[i] : i;
        if (symbolic_owner(s, bit)->role != GMC_VARIABLE_INPUT)
            d->bits[d->level_count++] = bit;
    }
    for (uint32_t value = 0; value < 2; value++)
        vec_push(p, &d->nodes, (diagram_node){d->level_count, value, value});
    return d;
}

void diagram_fix(diagram *d, const uint64_t *given, const uint64_t *bits, pool *p) {
    d->root = 1;
    for (uint32_t level = d->level_count; level-- > 0;) {
        if (given && !bits_has(given, d->bits[level]))
            continue;
        bool value = bits_has(bits, d->bits[level]);
        vec_push(p, &d->nodes, (diagram_node){level, value ? 0 : d->root, value ? d->root : 0});
        d->root = (uint32_t)d->nodes.count - 1;
    }
}

bool diagram_is_empty(const diagram *d) {
    return d->root == 0;
}

bool diagram_contains(const diagram *d, const uint64_t *bits) {
    uint32_t at = d->root;
    while (at > 1) {
        diagram_node n = d->nodes.at[at];
        at = bits_has(bits, d->bits[n.level]) ? n.high : n.low;
    }
    return at;
}

/* libtommath allocates for itself, so it only ever holds the numbers being added. The count of each
 * node is kept as digits in a pool, until its last parent has read it. */
typedef struct tally {
    pool *memory;
    mp_int sum, part;
    mp_int *counts;
    uint32_t *readers;
} tally;

static void clear_tally(void *argument) {
    tally *t = argument;
    mp_clear(&t->sum);
    mp_clear(&t->part);
}

static void check(tally *t, mp_err status) {
    if (status != MP_OKAY)
        raise_out_of_memory(t->memory->ctx);
}

static void store_sum(tally *t, uint32_t node) {
    size_t bytes = (size_t)t->sum.used * sizeof(mp_digit);
    spend(t->memory->ctx, 4 + (size_t)t->sum.used);
    t->counts[node] = t->sum;
    t->counts[node].alloc = t->sum.used;
    t->counts[node].dp = memcpy(pool_alloc_raw(t->memory, bytes, 1), t->sum.dp, bytes);
}

/* Adds the count of `node` over the levels from `level` down. */
static void add_count(tally *t, const diagram *d, uint32_t node, uint32_t level) {
    if (node == 0)
        return;
    mp_int *count = &t->counts[node];
    check(t, mp_mul_2d(count, (int)(d->nodes.at[node].level - level), &t->part));
    check(t, mp_add(&t->sum, &t->part, &t->sum));
    if (--t->readers[node] == 0)
        pool_release(t->memory, count->dp, (size_t)count->used * sizeof(mp_digit));
}

/* Eighteen digits at a time: libtommath's own conversion takes one, and cannot be interrupted. */
static void print_sum(tally *t, buffer *digits) {
    const mp_digit GROUP = sizeof(mp_digit) < 8 ? 100000000 : (mp_digit)1000000000000000000U;
    VEC(mp_digit) groups = {0};
    do {
        mp_digit group;
        spend(t->memory->ctx, (size_t)t->sum.used);
        check(t, mp_div_d(&t->sum, GROUP, &t->sum, &group));
        vec_push(t->memory, &groups, group);
    } while (!mp_iszero(&t->sum));
    buffer_put_number(digits, vec_pop(&groups));
    while (groups.count)
        buffer_format(digits, "%0*llu", sizeof(mp_digit) < 8 ? 8 : 18,
                      (unsigned long long)vec_pop(&groups));
}

void diagram_count(const gmc_set *set, buffer *digits) {
    const diagram *d = set->diagram;
    pool *p = pool_child(scratch(context_of(set)));
    tally *t = NEW(p, tally);
    t->memory = p;
    t->counts = NEW_ARRAY(p, mp_int, d->nodes.count);
    t->readers = NEW_ARRAY(p, uint32_t, d->nodes.count);
    pool_defer(p, clear_tally, t);
    check(t, mp_init(&t->sum));
    check(t, mp_init(&t->part));
    for (size_t i = 2; i < d->nodes.count; i++) {
        t->readers[d->nodes.at[i].low]++;
        t->readers[d->nodes.at[i].high]++;
    }
    t->readers[d->root]++;
    mp_set(&t->sum, 1);
    store_sum(t, 1);
    for (uint32_t i = 2; i < d->nodes.count; i++) {
        diagram_node n = d->nodes.at[i];
        mp_zero(&t->sum);
        add_count(t, d, n.low, n.level + 1);
        add_count(t, d, n.high, n.level + 1);
        store_sum(t, i);
    }
    mp_zero(&t->sum);
    add_count(t, d, d->root, 0);
    print_sum(t, digits);
    pool_destroy(p);
}

gmc_set *diagram_named(gmc_model *model, const char *name) {
    symbolic *s = model->symbolic;
    uint64_t *given = bits_new(scratch(s->ctx), s->owners.count);
    uint64_t *bits = bits_new(scratch(s->ctx), s->owners.count);
    assignment_parse(s, name, given, bits);
    gmc_set *set = set_handle_new(model);
    set->diagram = diagram_new(memory_of(set), s, s->order.at);
    diagram_fix(set->diagram, given, bits, memory_of(set));
    return set;
}

struct diagram_walk {
    const symbolic *model;
    const diagram *diagram;
    uint32_t *path; /* the node that is reached at each level */
    uint64_t *bits;
    bool has_started;
    bool is_unprinted; /* an error came between finding a state and naming it */
};

diagram_walk *diagram_walk_new(pool *p, const gmc_set *set) {
    diagram_walk *walk = NEW(p, diagram_walk);
    walk->model = set->model->symbolic;
    walk->diagram = set->diagram;
    walk->path = NEW_ARRAY(p, uint32_t, set->diagram->level_count + 1);
    walk->bits = bits_new(p, walk->model->owners.count);
    walk->path[0] = set->diagram->root;
    return walk;
}

/* Gives the bit at `level` this value, unless no state goes on that way. */
static bool take(diagram_walk *walk, uint32_t level, bool value) {
    diagram_node n = walk->diagram->nodes.at[walk->path[level]];
    uint32_t child = n.level != level ? walk->path[level] : value ? n.high : n.low;
    if (!child)
        return false;
    walk->path[level + 1] = child;
    (value ? bits_add : bits_remove)(walk->bits, walk->diagram->bits[level]);
    return true;
}

const uint64_t *diagram_walk_next_bits(diagram_walk *walk) {
    const diagram *d = walk->diagram;
    uint32_t level = 0;
    spend(walk->model->ctx, d->level_count + 1);
    if (diagram_is_empty(d))
        return NULL;
    if (walk->has_started) {
        level = d->level_count;
        while (level && (bits_has(walk->bits, d->bits[level - 1]) || !take(walk, level - 1, true)))
            level--;
        if (!level)
            return NULL;
    }
    walk->has_started = true;
    for (; level < d->level_count; level++)
        if (!take(walk, level, false))
            take(walk, level, true);
    return walk->bits;
}

bool diagram_walk_next(diagram_walk *walk, buffer *name) {
    if (!walk->is_unprinted && !diagram_walk_next_bits(walk))
        return false;
    walk->is_unprinted = true;
    assignment_print(walk->model, walk->bits, name);
    walk->is_unprinted = false;
    return true;
}

term *symbolic_set_term(symbolic *s, const gmc_set *set) {
    const diagram *d = set->diagram;
    wire *wires = NEW_ARRAY(scratch(s->ctx), wire, d->nodes.count);
    wires[1] = WIRE_TRUE;
    for (size_t i = 2; i < d->nodes.count; i++) {
        diagram_node n = d->nodes.at[i];
        wires[i] =
            wire_if(s->gates, symbolic_leaf(s, d->bits[n.level]), wires[n.high], wires[n.low]);
    }
    return term_of_wire(s, wires[d->root]);
}
