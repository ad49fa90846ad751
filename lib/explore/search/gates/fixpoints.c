/* Fixpoints as wires. The body is evaluated once, on placeholders, which gives an equation for each
 * element. These are solved one strongly connected component of their gates after another, so that
 * only the frame's cycles take rounds, and those of a star take none. */
#include "explore/search/gates/engine.h"

#include "base/error.h"
#include "base/progress.h"
#include "base/stack.h"

/* Of the gates that the rounds of one component may take. */
enum { FEW_GATES = 20000, MOST_GATES = 4000000 };
enum { FEW_ROUNDS = 2 };

/* A gate that depends on placeholders, with the sign in which it was met. The body is monotone and
 * has only conjunctions and negations, so a gate on a cycle is met in no other. */
typedef struct vertex {
    wire met, value;
    uint32_t round; /* of its value */
    bool is_solved, is_fed_back;
} vertex;

typedef struct gate_system {
    gate_engine *g;
    pool *memory;
    set *bodies;
    uint32_t first_placeholder;
    bool is_least, is_closed, has_guess;
    VEC(vertex) vertices;
    index_vec finished; /* and not yet solved, each after those that it first led to */
    uint32_t round, fed_back;
} gate_system;

/* The element of the fixpoint's own placeholder, or NO_INDEX. */
static uint32_t element_of(const gate_system *s, wire w) {
    gate own = gate_of(s->g->gates, w);
    bool is_own =
        own.kind == GATE_LEAF && own.uses == USES_PARAMETER && own.in[0] >= s->first_placeholder;
    return is_own ? own.in[0] - s->first_placeholder : NO_INDEX;
}

static bool has_vertex(const gate_system *s, wire w) {
    gate own = gate_of(s->g->gates, w);
    return own.kind == GATE_LEAF ? element_of(s, w) != NO_INDEX : own.uses & USES_PARAMETER;
}

static vertex *vertex_of(const gate_system *s, wire w) {
    return &s->vertices.at[circuit_note(s->g->gates, w)];
}

/* A negated gate is a disjunction. A placeholder has its body twice. */
static wire operand_of(const gate_system *s, wire w, int index) {
    uint32_t element = element_of(s, w);
    return element != NO_INDEX ? wire_at(s->bodies, element) ^ (w & 1)
                               : gate_of(s->g->gates, w).in[index] ^ (w & 1);
}

static wire join(const gate_system *s, bool is_disjunction, wire a, wire b) {
    return (is_disjunction ? wire_or : wire_and)(s->g->gates, a, b);
}

static wire value_so_far(const gate_system *s, wire w) {
    return has_vertex(s, w) ? vertex_of(s, w)->value ^ (w ^ vertex_of(s, w)->met) : w;
}

DEEPER2(wire, value_in_round, gate_system *, wire)

static wire value_from_operands(gate_system *s, wire w) {
    wire first = value_in_round(s, operand_of(s, w, 0));
    return join(s, wire_is_negated(w), first, value_in_round(s, operand_of(s, w, 1)));
}

/* A placeholder that is read before its turn has the value of the round before. */
static wire value_in_round(gate_system *s, wire w) {
    if (stack_is_low(s->memory->ctx))
        return value_in_round_deeper(s->memory->ctx, s, w);
    vertex *v = has_vertex(s, w) ? vertex_of(s, w) : NULL;
    spend(s->memory->ctx, 2);
    if (!v || v->is_solved || v->round == s->round)
        return value_so_far(s, w);
    if (element_of(s, w) == NO_INDEX) {
        v->value = value_from_operands(s, w);
        v->round = s->round;
    } else if (!v->is_fed_back) {
        v->is_fed_back = true;
        s->fed_back++;
    }
    return v->value;
}

/* Its members are vertices. */
typedef struct component {
    const uint32_t *members;
    size_t count;
} component;

/* Says whether a wire has changed. */
static bool run_round(gate_system *s, component c) {
    bool has_changed = false;
    s->round++;
    for (size_t i = 0; i < c.count; i++) {
        vertex *v = &s->vertices.at[c.members[i]];
        if (element_of(s, v->met) == NO_INDEX)
            continue;
        wire next = value_from_operands(s, v->met);
        has_changed |= next != v->value;
        v->value = next;
        v->round = s->round;
    }
    return has_changed;
}

/* That the values so far solve the equations. It gives every gate its value too. */
static wire is_stable(gate_system *s, component c) {
    circuit *gates = s->g->gates;
    wire all = WIRE_TRUE;
    s->round++;
    for (size_t i = 0; i < c.count; i++) {
        const vertex *v = &s->vertices.at[c.members[i]];
        if (element_of(s, v->met) != NO_INDEX)
            all = wire_and(gates, all, wire_iff(gates, v->value, value_from_operands(s, v->met)));
    }
    return all;
}

static void guess(gate_system *s, component c) {
    gate_engine *g = s->g;
    for (size_t i = 0; i < c.count; i++)
        if (element_of(s, s->vertices.at[c.members[i]].met) != NO_INDEX)
            s->vertices.at[c.members[i]].value = unknown_wire(g, g->leaf_count++);
    s->has_guess = true;
    g->provisos = wire_and(g->gates, g->provisos, is_stable(s, c));
}

/* Each round that changes anything settles another value that is fed back. That one more changes
 * nothing is a pigeonhole argument, which the solver is slow to find, so it is told. */
static void iterate(gate_system *s, component c) {
    gate_engine *g = s->g;
    s->fed_back = 0;
    bool has_changed = run_round(s, c);
    uint64_t rounds = s->fed_back;
    bool is_costly =
        has_changed && (!is_on_large_frame(g->plan->q) || rounds * c.count > FEW_GATES);
    fixpoint_method method = is_costly && s->is_closed ? g->method : BY_ALL_ROUNDS;
    if (method == BY_GUESS) {
        guess(s, c);
        return;
    }
    if (method == BY_FEW_ROUNDS)
        rounds = FEW_ROUNDS;
    else if (has_changed && rounds * c.count > MOST_GATES)
        raise_error(g->v.ctx, GMC_ERROR_LIMIT,
                    "a fixpoint over the cycles of the model needs more than %d gates", MOST_GATES);
    while (has_changed && rounds--)
        has_changed = run_round(s, c);
    wire stable = is_stable(s, c), *known = method == BY_FEW_ROUNDS ? &g->provisos : &g->lemmas;
    if (s->is_closed)
        *known = wire_and(g->gates, *known, stable);
}

/* With disjunctions alone, all of a least fixpoint is true just if a way out is. */
static void gather_exits(gate_system *s, component c) {
    wire exits = !s->is_least;
    for (size_t i = 0; i < 2 * c.count; i++, spend(s->memory->ctx, 2))
        exits = join(
            s, s->is_least, exits,
            value_so_far(s, operand_of(s, s->vertices.at[c.members[i / 2]].met, (int)(i % 2))));
    for (size_t i = 0; i < c.count; i++)
        s->vertices.at[c.members[i]].value = exits;
}

static void solve_component(gate_system *s, component c) {
    vertex *first = &s->vertices.at[*c.members];
    bool is_uniform = true;
    for (size_t i = 0; i < c.count; i++, spend(s->memory->ctx, 2)) {
        wire w = s->vertices.at[c.members[i]].met;
        is_uniform &= element_of(s, w) != NO_INDEX || wire_is_negated(w) == s->is_least;
    }
    if (c.count == 1 && element_of(s, first->met) == NO_INDEX)
        first->value = value_from_operands(s, first->met);
    else
        (is_uniform ? gather_exits : iterate)(s, c);
    for (size_t i = 0; i < c.count; i++)
        s->vertices.at[c.members[i]].is_solved = true;
}

DEEPER2(uint32_t, visit, gate_system *, wire)

/* Gives the first unsolved vertex that `w` leads to, or NO_INDEX. */
static uint32_t visit(gate_system *s, wire w) {
    circuit *gates = s->g->gates;
    if (!has_vertex(s, w))
        return NO_INDEX;
    if (circuit_has_note(gates, w))
        return vertex_of(s, w)->is_solved ? NO_INDEX : circuit_note(gates, w);
    if (stack_is_low(s->memory->ctx))
        return visit_deeper(s->memory->ctx, s, w);
    uint32_t number = (uint32_t)s->vertices.count, low = number;
    size_t start = s->finished.count;
    spend(s->memory->ctx, 4);
    circuit_set_note(gates, w, number);
    vec_push(s->memory, &s->vertices, (vertex){.met = w, .value = !s->is_least});
    for (int i = 0; i < 2; i++) {
        uint32_t reached = visit(s, operand_of(s, w, i));
        low = reached < low ? reached : low;
    }
    vec_push(s->memory, &s->finished, number);
    if (low < number)
        return low;
    solve_component(s, (component){s->finished.at + start, s->finished.count - start});
    s->finished.count = start;
    return NO_INDEX;
}

/* Those of the fixpoints around this one have lower numbers. */
static set *placeholders_new(gate_engine *g) {
    set *placeholders = wires_new(g, g->size);
    for (uint32_t x = 0; x < g->size; x++)
        placeholders->words[x] = wire_leaf(g->gates, g->placeholder_count++, USES_PARAMETER);
    return placeholders;
}

set *fixpoint_wires(gate_engine *g, term *fixpoint) {
    gate_system s = {.g = g,
                     .memory = pool_child(g->v.memory),
                     .first_placeholder = g->placeholder_count,
                     .is_least = fixpoint->kind == GMC_EXPR_MU,
                     .is_closed = !fixpoint->free_variables};
    set *placeholders = placeholders_new(g);
    binding outer = bind_variable(&g->v, fixpoint->operands[0], placeholders);
    s.bodies = peek_value(&g->v, fixpoint->operands[1]);
    set *result = wires_new(g, g->size);
    circuit_begin_pass(g->gates);
    for (uint32_t x = 0; x < g->size; x++) {
        visit(&s, wire_at(placeholders, x));
        result->words[x] = value_so_far(&s, wire_at(placeholders, x));
    }
    if (s.has_guess)
        vec_push(g->v.memory, &g->guessed,
                 (guessed_fixpoint){s.is_least, set_ref(result), set_ref(placeholders),
                                    set_ref(s.bodies)});
    restore_variable(&g->v, fixpoint->operands[0], outer);
    g->placeholder_count = s.first_placeholder;
    pool_destroy(s.memory);
    return result;
}

wire_vec unfolded_once(gate_engine *g, guessed_fixpoint f, const wire *variable) {
    wire_vec bodies = {0};
    circuit_begin_pass(g->gates);
    for (uint32_t x = 0; x < g->size; x++)
        circuit_set_note(g->gates, wire_at(f.placeholders, x), variable[x]);
    for (uint32_t x = 0; x < g->size; x++)
        vec_push(g->v.memory, &bodies,
                 circuit_substitute(g->gates, wire_at(f.bodies, x), USES_PARAMETER));
    return bodies;
}
