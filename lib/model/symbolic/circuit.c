#include "model/symbolic/circuit.h"

#include "base/error.h"
#include "base/progress.h"
#include "base/stack.h"

#include <string.h>
#include <sys/param.h>

circuit *circuit_new(pool *p) {
    circuit *c = NEW(p, circuit);
    c->memory = c->next_wires.memory = p;
    c->pass = 1;
    c->most_gates = MAX_GATES;
    vec_push(p, &c->gates, (gate){.kind = GATE_FALSE});
    vec_push(p, &c->notes, 0);
    return c;
}

static void lift_limit(void *c) {
    ((circuit *)c)->most_gates = MAX_GATES;
}

void circuit_limit_expansion(circuit *c, size_t bytes, pool *scope) {
    enum { GATES_FOR_ANY_SIZE = 2'000'000, GATES_PER_BYTE = 8 };
    pool_defer(scope, lift_limit, c);
    c->most_gates = MIN(c->gates.count + GATES_FOR_ANY_SIZE + GATES_PER_BYTE * bytes, MAX_GATES);
}

static size_t first_bucket(const gate *g, size_t bucket_count) {
    uint64_t hash = hash_mix(g->kind, (uint64_t)g->in[0] << 32 | g->in[1]);
    return hash_mix(hash, g->in[2]) & (bucket_count - 1);
}

static bool is_same(const gate *a, const gate *b) {
    return a->kind == b->kind && !memcmp(a->in, b->in, sizeof a->in);
}

static uint32_t *bucket_of(const circuit *c, const gate *g) {
    for (size_t i = first_bucket(g, c->bucket_count);; i = (i + 1) & (c->bucket_count - 1)) {
        if (!c->buckets[i] || is_same(&c->gates.at[c->buckets[i]], g))
            return &c->buckets[i];
    }
}

static void grow_buckets(circuit *c) {
    size_t count = c->bucket_count ? 2 * c->bucket_count : 256;
    uint32_t *buckets = NEW_ARRAY(c->memory, uint32_t, count);
    for (uint32_t i = 1; i < c->gates.count; i++) {
        if (i % ITEMS_PER_LOOK == 0)
            stop_if_asked(c->memory->ctx);
        if (!c->gates.at[i].is_hashed)
            continue;
        size_t at = first_bucket(&c->gates.at[i], count);
        while (buckets[at])
            at = (at + 1) & (count - 1);
        buckets[at] = i;
    }
    pool_release(c->memory, c->buckets, c->bucket_count * sizeof *buckets);
    c->buckets = buckets;
    c->bucket_count = count;
}

/* Most gates are found beside an input that was just made, without a cache miss. */
static uint32_t *place_of(circuit *c, gate *g) {
    wire newest = MAX(g->in[0], MAX(g->in[1], g->in[2]));
    uint32_t *guest = g->kind == GATE_LEAF ? NULL : &c->gates.at[newest / 2].guest;
    g->is_hashed = !guest || (*guest && !is_same(&c->gates.at[*guest], g));
    if (g->is_hashed && 2 * c->hashed_count >= c->bucket_count)
        grow_buckets(c);
    return g->is_hashed ? bucket_of(c, g) : guest;
}

static wire intern(circuit *c, gate_kind kind, wire first, wire second, wire third) {
    gmc_context *ctx = c->memory->ctx;
    gate g = {{first, second, third}, kind, .uses = kind == GATE_LEAF ? (uint8_t)second : 0};
    spend(ctx, 1);
    vec_reserve(c->memory, &c->gates, c->gates.count + 1);
    uint32_t *place = place_of(c, &g);
    if (*place)
        return 2 * *place;
    if (c->gates.count >= c->most_gates)
        raise_error(ctx, GMC_ERROR_LIMIT, "more than %zu gates are needed", c->most_gates);
    for (unsigned i = 0; i < gate_arity(g); i++)
        g.uses |= gate_of(c, g.in[i]).uses;
    vec_push(c->memory, &c->notes, 0);
    *place = (uint32_t)c->gates.count;
    c->gates.at[c->gates.count++] = g;
    c->hashed_count += g.is_hashed;
    return 2 * *place;
}

wire wire_leaf(circuit *c, uint32_t bit, unsigned use) {
    return intern(c, GATE_LEAF, bit, use, 0);
}

wire wire_and(circuit *c, wire a, wire b) {
    if (a > b)
        return wire_and(c, b, a);
    if (a == WIRE_FALSE || a == wire_not(b))
        return WIRE_FALSE;
    return a == WIRE_TRUE || a == b ? b : intern(c, GATE_AND, a, b, 0);
}

wire wire_xor(circuit *c, wire a, wire b) {
    if (a > b)
        return wire_xor(c, b, a);
    if (a <= WIRE_TRUE || a / 2 == b / 2)
        return a ^ b;
    return intern(c, GATE_XOR, a & ~1U, b & ~1U, 0) ^ ((a ^ b) & 1);
}

wire wire_if(circuit *c, wire condition, wire then, wire otherwise) {
    if (condition == WIRE_FALSE || then == otherwise)
        return otherwise;
    if (wire_is_negated(condition))
        return wire_if(c, wire_not(condition), otherwise, then);
    if (then == WIRE_TRUE || then == condition)
        return wire_or(c, condition, otherwise);
    if (then == WIRE_FALSE || then == wire_not(condition))
        return wire_and(c, wire_not(condition), otherwise);
    if (otherwise == WIRE_FALSE || otherwise == condition)
        return wire_and(c, condition, then);
    if (otherwise == WIRE_TRUE || otherwise == wire_not(condition))
        return wire_or(c, wire_not(condition), then);
    if (then == wire_not(otherwise))
        return wire_xor(c, condition, otherwise);
    wire sign = then & 1;
    return intern(c, GATE_IF, condition, then ^ sign, otherwise ^ sign) ^ sign;
}

/* `g` over the images of its operands. One that cannot matter is not visited. */
static wire rebuild(circuit *c, gate g, wire (*image)(circuit *, wire, unsigned), unsigned uses) {
    wire first = image(c, g.in[0], uses);
    if (g.kind == GATE_XOR)
        return wire_xor(c, first, image(c, g.in[1], uses));
    wire then = first == WIRE_FALSE ? first : image(c, g.in[1], uses);
    if (g.kind == GATE_AND)
        return wire_and(c, first, then);
    return wire_if(c, first, then, first == WIRE_TRUE ? first : image(c, g.in[2], uses));
}

DEEPER3(wire, advance, circuit *, wire, unsigned)

static wire advance(circuit *c, wire a, unsigned uses) {
    gate g = gate_of(c, a);
    if (!(g.uses & uses))
        return a;
    if (g.kind == GATE_LEAF)
        return wire_leaf(c, g.in[0], USES_NEXT) ^ (a & 1);
    if (stack_is_low(c->memory->ctx))
        return advance_deeper(c->memory->ctx, c, a, uses);
    uintptr_t known = map_find(&c->next_wires, a / 2, 0);
    if (!known) {
        known = rebuild(c, g, advance, uses) + 1;
        map_store(&c->next_wires, a / 2, 0, known);
    }
    return (wire)(known - 1) ^ (a & 1);
}

wire wire_next(circuit *c, wire a) {
    return advance(c, a, USES_STATE);
}

DEEPER3(wire, substitute, circuit *, wire, unsigned)

static wire substitute(circuit *c, wire a, unsigned uses) {
    if (!circuit_has_note(c, a)) {
        gate g = gate_of(c, a);
        if (!(g.uses & uses) || g.kind == GATE_LEAF)
            return a;
        if (stack_is_low(c->memory->ctx))
            return substitute_deeper(c->memory->ctx, c, a, uses);
        spend(c->memory->ctx, 1);
        circuit_set_note(c, a, rebuild(c, g, substitute, uses));
    }
    return circuit_note(c, a) ^ (a & 1);
}

wire circuit_substitute(circuit *c, wire root, unsigned uses) {
    return substitute(c, root, uses);
}

void circuit_begin_pass(circuit *c) {
    if (++c->pass == 0) {
        memset(c->notes.at, 0, c->notes.count * sizeof *c->notes.at);
        c->pass = 1;
    }
}

void circuit_cone(circuit *c, wire root, pool *p, wire_vec *cone) {
    wire_vec pending = {0};
    vec_push(p, &pending, root);
    while (pending.count) {
        wire w = vec_last(&pending) & ~1U;
        size_t height = pending.count;
        spend(p->ctx, 1);
        if (circuit_has_note(c, w)) {
            pending.count--;
            continue;
        }
        gate g = gate_of(c, w);
        for (unsigned i = gate_arity(g); i-- > 0;)
            if (!circuit_has_note(c, g.in[i]))
                vec_push(p, &pending, g.in[i]);
        if (pending.count == height) {
            circuit_set_note(c, w, (uint32_t)cone->count);
            vec_push(p, cone, w);
        }
    }
    vec_release(p, &pending);
}

void circuit_conjuncts_of(circuit *c, const wire *roots, size_t count, pool *p,
                          wire_vec *conjuncts) {
    wire_vec pending = {0};
    circuit_begin_pass(c);
    while (count-- > 0)
        vec_push(p, &pending, roots[count]);
    while (pending.count) {
        wire w = vec_pop(&pending);
        uint32_t signs_met = circuit_has_note(c, w) ? circuit_note(c, w) : 0;
        uint32_t sign = 1U << (w & 1);
        spend(p->ctx, 1);
        if (w == WIRE_TRUE || signs_met & sign)
            continue;
        circuit_set_note(c, w, signs_met | sign);
        gate g = gate_of(c, w);
        if (g.kind == GATE_AND && !wire_is_negated(w)) {
            vec_push(p, &pending, g.in[1]);
            vec_push(p, &pending, g.in[0]);
        } else {
            vec_push(p, conjuncts, w);
        }
    }
    vec_release(p, &pending);
}
