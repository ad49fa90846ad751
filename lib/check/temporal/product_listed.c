/* The product as a listed model, with a state for each state and each valuation of the tableau's
 * variables. It has 2^k times the model's states and edges. */
#include "base/bits.h"
#include "base/call.h"
#include "base/progress.h"
#include "check/temporal/product.h"
#include "check/temporal/tableau.h"
#include "model/listed/builder.h"

#include <string.h>

/* A product is listed if that is little work, or if its tableau is small and it fits in memory. */
enum { LITTLE_WORK = 1 << 22, SMALL_TABLEAU = 8, MOST_BITS = 16, LARGEST_PRODUCT = 1 << 28 };

typedef struct listing {
    tableau tableau;
    VEC(gmc_set *) atoms;
    uint32_t bits, past_mask;
    uint16_t *link_values; /* for each state of the product, a bit for each link */
} listing;

static wire state_wire(tableau *t, expr *e) {
    listing *l = (listing *)t;
    gmc_set *states = evaluate(t->model, e, t->origin);
    vec_push(scratch(e->ctx), &l->atoms, states);
    return wire_leaf(t->gates, (uint32_t)l->atoms.count - 1, USES_INPUT);
}

static wire new_variable(tableau *t) {
    return wire_leaf(t->gates, (uint32_t)t->links.count, USES_STATE);
}

static uint64_t word_of(const uint64_t *values, wire w) {
    return wire_is_negated(w) ? ~values[w / 2] : values[w / 2];
}

/* Runs the gates on 64 of the model's states at once, under one valuation. */
static void simulate(const listing *l, size_t word, uint32_t valuation, uint64_t *values) {
    const circuit *c = l->tableau.gates;
    spend(c->memory->ctx, c->gates.count + 64);
    for (size_t i = 0; i < c->gates.count; i++) {
        gate g = c->gates.at[i];
        if (g.kind == GATE_FALSE)
            values[i] = 0;
        else if (g.kind != GATE_LEAF)
            values[i] = word_of(values, g.in[0]) & word_of(values, g.in[1]);
        else if (g.uses == USES_INPUT)
            values[i] = l->atoms.at[g.in[0]]->bits[word];
        else
            values[i] = valuation >> g.in[0] & 1 ? ~UINT64_C(0) : 0;
    }
}

static expr *letter_called(gmc_context *ctx, size_t number) {
    return expr_named(ctx, GMC_EXPR_LETTER, pool_format(scratch(ctx), "%zu", number), 0);
}

/* Letter i is justice constraint i, and the one after those holds at the starts. */
static void label_states(listing *l, model_parts *parts, const gmc_set *from) {
    const tableau *t = &l->tableau;
    gmc_context *ctx = context_of(t->model);
    size_t states = t->model->listed->state_count, letters = t->justice.count + 1;
    for (size_t i = 0; i < letters; i++) {
        const char *name = expr_name(letter_called(ctx, i));
        parts_letter(parts, name, strlen(name));
    }
    uint64_t *values = NEW_ARRAY(scratch(ctx), uint64_t, t->gates->gates.count);
    for (size_t word = 0; word < bits_words(states); word++)
        for (uint32_t valuation = 0; valuation < 1U << l->bits; valuation++) {
            size_t count = states - word * 64 < 64 ? states - word * 64 : 64;
            uint32_t first = (uint32_t)(word * 64 << l->bits) | valuation;
            simulate(l, word, valuation, values);
            for (size_t i = 0; i < t->links.count; i++) {
                uint64_t holds = word_of(values, t->links.at[i].value);
                FOR_EACH_BIT (x, &holds, count)
                    l->link_values[first + (x << l->bits)] |= (uint16_t)(1U << i);
            }
            for (size_t i = 0; i < letters; i++) {
                uint64_t holds = word_of(values, i + 1 < letters ? t->justice.at[i] : t->start);
                if (i + 1 == letters && from)
                    holds &= from->bits[word];
                FOR_EACH_BIT (x, &holds, count)
                    vec_push(parts->kept, &parts->letter_elements.at[i],
                             first + (uint32_t)(x << l->bits));
            }
        }
}

/* The later state fixes the earlier one's future variables, and the earlier one the later one's
 * past variables. */
static void multiply_edge(const listing *l, uint32_t source, uint32_t target, pool *p,
                          index_vec *pairs) {
    uint32_t past = l->past_mask;
    for (uint32_t later = target << l->bits; later < (target + 1) << l->bits; later++) {
        uint32_t fixed = source << l->bits | (l->link_values[later] & ~past), history = 0;
        do {
            spend(p->ctx, 1);
            if ((l->link_values[fixed | history] & past) == (later & past)) {
                vec_push(p, pairs, fixed | history);
                vec_push(p, pairs, later);
            }
            history = (history - past) & past;
        } while (history);
    }
}

static gmc_model *multiply(listing *l, const gmc_set *from, const adjacency *edges) {
    gmc_context *ctx = context_of(l->tableau.model);
    uint32_t states = l->tableau.model->listed->state_count;
    model_parts parts = parts_new(scratch(ctx));
    parts_add_numbered(&parts, (size_t)states << l->bits, true);
    l->link_values = NEW_ARRAY(parts.staging, uint16_t, (size_t)states << l->bits);
    label_states(l, &parts, from);
    relation_parts *step = parts_relation(&parts, "step", strlen("step"));
    step->info.arity = 2;
    vec_reserve(parts.staging, &step->cells, (size_t)edges->offsets[states] * 2 << l->bits);
    for (uint32_t source = 0; source < states; source++)
        for (uint32_t edge = edges->offsets[source]; edge < edges->offsets[source + 1]; edge++)
            multiply_edge(l, source, edges->targets[edge], parts.staging, &step->cells);
    return parts_finish(&parts);
}

static bool is_worth_listing(const listing *l, uint64_t size) {
    uint32_t tries = l->bits + (uint32_t)__builtin_popcount(l->past_mask);
    return (tries < 32 && size << tries <= LITTLE_WORK) ||
           (l->bits <= SMALL_TABLEAU && size << l->bits <= LARGEST_PRODUCT);
}

bool product_list(product *made, const fair_paths *paths, expr *formula, gmc_set *from,
                  gmc_formula *origin) {
    gmc_context *ctx = formula->ctx;
    listing l = {.tableau = {circuit_new(scratch(ctx)), state_wire, new_variable, made->base,
                             origin, .start = WIRE_TRUE}};
    tableau_build(&l.tableau, paths, formula);
    l.bits = (uint32_t)l.tableau.links.count;
    if (l.bits > MOST_BITS)
        return false;
    for (uint32_t i = 0; i < l.bits; i++)
        l.past_mask |= (uint32_t)(l.tableau.links.at[i].kind == LINK_PAST) << i;
    adjacency edges = successor_lists(made->base);
    uint32_t states = made->base->listed->state_count;
    if (!is_worth_listing(&l, (uint64_t)states + edges.offsets[states]))
        return false;

    size_t count = l.tableau.justice.count;
    fair_constraint *constraints = NEW_ARRAY(scratch(ctx), fair_constraint, count);
    for (size_t i = 0; i < count; i++)
        constraints[i].response = letter_called(ctx, i);
    made->paths = fair_paths_new(multiply(&l, from, &edges), constraints, count);
    made->starts = letter_called(ctx, count);
    made->tableau_bits = l.bits;
    return true;
}
