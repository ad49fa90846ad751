/* Gates into BDDs. A gate's BDD is held only until its last reader has it. */
#include "bdd/symbolic/layout.h"

#include "base/stack.h"

#include <stdlib.h>

typedef struct compiled {
    uint32_t readers, slot;
    wire held; /* the sign of the gate that the slot has, or WIRE_FALSE before it is compiled */
} compiled;

typedef struct compiler {
    const layout *layout;
    circuit *gates;
    pool *memory;
    compiled *cone; /* by the gates' notes */
} compiler;

static void sort_by_level(manager *m, dd *parts, size_t count, pool *p) {
    uint64_t *keys = NEW_ARRAY(p, uint64_t, count);
    for (size_t i = 0; i < count; i++) {
        int level = parts[i] > DD_TRUE ? dd_level(m, dd_top_variable(m, parts[i])) : 0;
        keys[i] = (uint64_t)level << 32 | (uint64_t)parts[i];
    }
    qsort(keys, count, sizeof *keys, compare_keys);
    for (size_t i = 0; i < count; i++)
        parts[i] = (dd)(uint32_t)keys[i];
    pool_release(p, keys, count * sizeof *keys);
}

/* As a balanced tree, since one long chain would take quadratic time. */
dd dds_combine(manager *m, const dd *parts, size_t count, bool is_union) {
    if (count < 2)
        return count ? parts[0] : is_union ? DD_FALSE : DD_TRUE;
    size_t mark = dd_mark(m);
    dd first = dds_combine(m, parts, count / 2, is_union);
    dd second = dds_combine(m, parts + count / 2, count - count / 2, is_union);
    return dd_release(m, mark, (is_union ? dd_or : dd_and)(m, first, second));
}

static dd leaf(const layout *l, gate g, wire w) {
    dd value = dd_variable(l->dds, l->variables[g.in[0]] + (g.uses == USES_NEXT));
    return wire_is_negated(w) ? dd_not(l->dds, value) : value;
}

static compiled *state_of(const compiler *c, wire w) {
    return &c->cone[circuit_note(c->gates, w)];
}

DEEPER2(dd, read_wire, compiler *, wire)

/* Takes in the ANDs below that have no other reader. */
static dd connective(compiler *c, wire w) {
    wire_vec pending = {0};
    dd_vec parts = {0};
    vec_push(c->memory, &pending, w & ~1U);
    while (pending.count) {
        gate g = gate_of(c->gates, vec_pop(&pending));
        for (unsigned i = 0; i < 2; i++) {
            wire in = g.in[i];
            if (!wire_is_negated(in) && gate_of(c->gates, in).kind == GATE_AND &&
                state_of(c, in)->readers == 1 && !state_of(c, in)->held)
                vec_push(c->memory, &pending, in);
            else
                vec_push(c->memory, &parts, read_wire(c, in ^ (w & 1)));
        }
    }
    if (parts.count > 2)
        sort_by_level(c->layout->dds, parts.at, parts.count, c->memory);
    dd result = dds_combine(c->layout->dds, parts.at, parts.count, wire_is_negated(w));
    vec_release(c->memory, &pending);
    vec_release(c->memory, &parts);
    return result;
}

static dd compile(compiler *c, wire w) {
    manager *m = c->layout->dds;
    gate g = gate_of(c->gates, w);
    if (g.kind == GATE_AND)
        return connective(c, w);
    dd first = read_wire(c, g.in[0]);
    if (g.kind == GATE_XOR)
        return (wire_is_negated(w) ? dd_iff : dd_xor)(m, first, read_wire(c, g.in[1]));
    dd then = read_wire(c, g.in[1] ^ (w & 1));
    return dd_ite(m, first, then, read_wire(c, g.in[2] ^ (w & 1)));
}

static dd read_wire(compiler *c, wire w) {
    manager *m = c->layout->dds;
    gate g = gate_of(c->gates, w);
    if (g.kind <= GATE_LEAF)
        return g.kind == GATE_LEAF ? leaf(c->layout, g, w) : (dd)w;
    if (stack_is_low(c->memory->ctx))
        return read_wire_deeper(c->memory->ctx, c, w);
    compiled *state = state_of(c, w);
    size_t mark = dd_mark(m);
    if (!state->held) {
        state->slot = dd_slot_new(m, compile(c, w));
        state->held = w;
    }
    dd result = *dd_slot(m, state->slot);
    if (state->held != w)
        result = dd_not(m, result);
    if (--state->readers == 0)
        dd_slot_free(m, state->slot);
    return dd_release(m, mark, result);
}

void layout_compile(const layout *l, const wire *wires, size_t count, dd *results) {
    compiler c = {l, l->model->gates, pool_child(l->memory), NULL};
    wire_vec cone = {0};
    circuit_begin_pass(c.gates);
    for (size_t i = 0; i < count; i++)
        circuit_cone(c.gates, wires[i], c.memory, &cone);
    c.cone = NEW_ARRAY(c.memory, compiled, cone.count);
    for (size_t i = 0; i < cone.count; i++) {
        gate g = gate_of(c.gates, cone.at[i]);
        for (unsigned j = 0; j < gate_arity(g); j++)
            state_of(&c, g.in[j])->readers++;
    }
    for (size_t i = 0; i < count; i++)
        state_of(&c, wires[i])->readers++;
    for (size_t i = 0; i < count; i++)
        results[i] = read_wire(&c, wires[i]);
    pool_destroy(c.memory);
}

dd layout_compile_all(const layout *l, const wire *wires, size_t count) {
    if (count == 1 && gate_of(l->model->gates, wires[0]).kind == GATE_LEAF)
        return leaf(l, gate_of(l->model->gates, wires[0]), wires[0]);
    size_t mark = dd_mark(l->dds);
    dd *parts = NEW_ARRAY(l->memory, dd, count);
    layout_compile(l, wires, count, parts);
    sort_by_level(l->dds, parts, count, l->memory);
    dd all = dds_combine(l->dds, parts, count, false);
    pool_release(l->memory, parts, count * sizeof *parts);
    return dd_release(l->dds, mark, all);
}
