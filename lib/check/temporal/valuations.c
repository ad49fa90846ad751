#include "check/temporal/valuations.h"

#include "base/bits.h"
#include "base/call.h"
#include "base/progress.h"
#include "check/temporal/tableau.h"
#include "model/listed/listed.h"

/* Demands have a bit for each link that must be true, and above those, one for each that must be
 * false. At the place of a past link they have the value of its variable instead. */
enum { MOST_LINKS = 16, MOST_JUSTICE = 64 };

struct valuations {
    tableau tableau;
    pool *memory;
    VEC(gmc_set *) atoms;
    uint32_t past, may_demand;
    uint32_t *kinds; /* states of one kind agree on every atom */
    map tables;      /* of every valuation, by kind */
    map offers;      /* by kind and demands */
};

static wire state_wire(tableau *t, expr *e) {
    valuations *v = (valuations *)t;
    gmc_set *states = evaluate(t->model, e, t->origin);
    vec_push(v->memory, &v->atoms, states);
    return wire_leaf(t->gates, (uint32_t)v->atoms.count - 1, USES_INPUT);
}

static wire new_variable(tableau *t) {
    return wire_leaf(t->gates, (uint32_t)t->links.count, USES_STATE);
}

static void sort_states(valuations *v, uint32_t state_count) {
    v->kinds = NEW_ARRAY(v->memory, uint32_t, state_count);
    uint32_t kind_count = 1;
    for (size_t i = 0; i < v->atoms.count; i++) {
        size_t part_count = 2 * (size_t)kind_count;
        uint32_t *parts = NEW_ARRAY(v->memory, uint32_t, part_count);
        kind_count = 0;
        for (uint32_t x = 0; x < state_count; x++) {
            spend(v->memory->ctx, 1);
            uint32_t *part = &parts[2 * (size_t)v->kinds[x] + bits_has(v->atoms.at[i]->bits, x)];
            if (!*part)
                *part = ++kind_count;
            v->kinds[x] = *part - 1;
        }
        pool_release(v->memory, parts, part_count * sizeof *parts);
    }
}

valuations *valuations_new(pool *memory, const fair_paths *paths, expr *formula,
                           gmc_formula *origin) {
    valuations *v = NEW(memory, valuations);
    tableau *t = &v->tableau;
    *t = (tableau){circuit_new(memory), state_wire, new_variable,
                   paths->model,        origin,     .start = WIRE_TRUE};
    v->memory = v->tables.memory = v->offers.memory = memory;
    tableau_build(t, paths, formula);
    if (t->links.count > MOST_LINKS || t->justice.count > MOST_JUSTICE)
        return NULL;
    for (uint32_t i = 0; i < t->links.count; i++) {
        tableau_link link = t->links.at[i];
        if (link.kind == LINK_PAST)
            v->past |= 1U << i;
        else
            v->may_demand |= (uint32_t)link.is_positive << i | (uint32_t)link.is_negative
                                                                   << (MOST_LINKS + i);
    }
    sort_states(v, paths->model->listed->state_count);
    return v;
}

uint32_t valuations_variable_count(const valuations *v) {
    return (uint32_t)v->tableau.links.count;
}

size_t valuations_justice_count(const valuations *v) {
    return v->tableau.justice.count;
}

static uint64_t word_of(const uint64_t *values, wire w) {
    return wire_is_negated(w) ? ~values[w / 2] : values[w / 2];
}

/* Bit i is the variable's value in valuation `first` + i. */
static uint64_t variable_word(uint32_t variable, uint32_t first) {
    enum { BITS_OF_A_PLACE = 6 };
    if (variable >= BITS_OF_A_PLACE)
        return first >> variable & 1 ? UINT64_MAX : 0;
    return ~(UINT64_MAX / ((UINT64_C(1) << (1U << variable)) + 1));
}

/* Runs the gates at one state, under 64 valuations at once. */
static void simulate(const valuations *v, uint32_t state, uint32_t first, uint64_t *values) {
    const circuit *c = v->tableau.gates;
    spend(v->memory->ctx, c->gates.count);
    for (size_t i = 0; i < c->gates.count; i++) {
        gate g = c->gates.at[i];
        if (g.kind == GATE_FALSE)
            values[i] = 0;
        else if (g.kind != GATE_LEAF)
            values[i] = word_of(values, g.in[0]) & word_of(values, g.in[1]);
        else if (g.uses == USES_INPUT)
            values[i] = bits_has(v->atoms.at[g.in[0]]->bits, state) ? UINT64_MAX : 0;
        else
            values[i] = variable_word(g.in[0], first);
    }
}

static uint32_t both_ways(uint32_t bits) {
    return bits | ~bits << MOST_LINKS;
}

static valuation read_off(const valuations *v, const uint64_t *values, uint32_t bits) {
    const tableau *t = &v->tableau;
    uint32_t place = bits % 64;
    valuation made = {.bits = (uint16_t)bits, .is_start = word_of(values, t->start) >> place & 1};
    for (size_t i = 0; i < t->links.count; i++)
        made.link_values |= (uint16_t)((word_of(values, t->links.at[i].value) >> place & 1) << i);
    for (size_t i = 0; i < t->justice.count; i++)
        made.justice |= (word_of(values, t->justice.at[i]) >> place & 1) << i;
    made.demands = (both_ways(bits) & v->may_demand) | (made.link_values & v->past);
    return made;
}

static const valuation *table_at(valuations *v, uint32_t state) {
    valuation *table = (valuation *)map_find(&v->tables, v->kinds[state], 0);
    if (table)
        return table;
    uint32_t count = 1U << valuations_variable_count(v);
    size_t gate_count = v->tableau.gates->gates.count;
    uint64_t *values = NEW_ARRAY(v->memory, uint64_t, gate_count);
    table = NEW_ARRAY(v->memory, valuation, count);
    for (uint32_t bits = 0; bits < count; bits++) {
        spend(v->memory->ctx, sizeof *table);
        if (bits % 64 == 0)
            simulate(v, state, bits, values);
        table[bits] = read_off(v, values, bits);
    }
    pool_release(v->memory, values, gate_count * sizeof *values);
    map_store(&v->tables, v->kinds[state], 0, (uintptr_t)table);
    return table;
}

static bool meets(const valuations *v, valuation a, uint64_t demands) {
    if (demands == AT_START)
        return a.is_start;
    return ((a.bits ^ demands) & v->past) == 0 &&
           (demands & v->may_demand & ~both_ways(a.link_values)) == 0;
}

/* Then every way on from `b` is one from `a`, and as fair. */
static bool does_as_well(const valuations *v, valuation a, valuation b) {
    return ((a.demands ^ b.demands) & v->past) == 0 && (a.demands & ~b.demands) == 0 &&
           (b.justice & ~a.justice) == 0;
}

static void offer(const valuations *v, valuation_vec *offers, valuation a) {
    spend(v->memory->ctx, offers->count);
    for (size_t i = 0; i < offers->count; i++)
        if (does_as_well(v, offers->at[i], a))
            return;
    size_t kept = 0;
    for (size_t i = 0; i < offers->count; i++)
        if (!does_as_well(v, a, offers->at[i]))
            offers->at[kept++] = offers->at[i];
    offers->count = kept;
    vec_push(v->memory, offers, a);
}

const valuation_vec *valuations_at(valuations *v, uint32_t state, uint64_t demands) {
    valuation_vec *offers = (valuation_vec *)map_find(&v->offers, v->kinds[state], demands);
    if (offers)
        return offers;
    const valuation *table = table_at(v, state);
    uint32_t count = 1U << valuations_variable_count(v);
    offers = NEW(v->memory, valuation_vec);
    spend(v->memory->ctx, count);
    for (uint32_t bits = 0; bits < count; bits++)
        if (meets(v, table[bits], demands))
            offer(v, offers, table[bits]);
    map_store(&v->offers, v->kinds[state], demands, (uintptr_t)offers);
    return offers;
}
