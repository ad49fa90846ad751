/* A claim about paths, on a whole family: the product with its tableau, over spare variables. */
#include "explore/search/bdds/family.h"

#include "base/call.h"
#include "check/temporal/linear.h"
#include "check/temporal/tableau.h"

struct path_claim {
    tableau tableau;
    lowering *lowering;
    expr_vec leaves; /* for each leaf of the gates: a lowered set, or NULL for a variable */
    expr *states, *steps;
};

static wire add_leaf(path_claim *c, expr *lowered) {
    vec_push(scratch(c->lowering->ctx), &c->leaves, lowered);
    return wire_leaf(c->tableau.gates, (uint32_t)c->leaves.count - 1, USES_STATE);
}

static wire state_wire(tableau *t, expr *e) {
    path_claim *c = (path_claim *)t;
    return add_leaf(c, lower(c->lowering, e, c->lowering->outermost));
}

static wire new_variable(tableau *t) {
    return add_leaf((path_claim *)t, NULL);
}

path_claim *path_claim_new(lowering *l, expr *claim, expr_vec *needed) {
    pool *p = scratch(l->ctx);
    path_claim *c = NEW(p, path_claim);
    c->tableau = (tableau){.gates = circuit_new(p),
                           .state_wire = state_wire,
                           .new_variable = new_variable,
                           .model = l->model,
                           .origin = l->origin};
    c->lowering = l;
    tableau_build(&c->tableau, &(fair_paths){.model = l->model},
                  make_not(path_formula(l->model, claim)));
    c->states = lower_states(l, make_true(l->ctx));
    c->steps = lower(l, expr_leaf(l->ctx, GMC_EXPR_ANY, 0), l->outermost);
    for (size_t i = 0; i < c->leaves.count; i++)
        if (c->leaves.at[i])
            vec_push(p, needed, c->leaves.at[i]);
    return c;
}

size_t path_claim_variables(const path_claim *c) {
    return 2 * c->tableau.links.count;
}

typedef struct product {
    family *f;
    manager *m;
    dd *values;            /* of each gate */
    dd_renaming *advancer; /* from the variables before a step to those after it */
    dd after;              /* the cube of those */
    dd steps;
} product;

static dd wire_value(const product *p, wire w) {
    return wire_is_negated(w) ? dd_not(p->m, p->values[w / 2]) : p->values[w / 2];
}

static dd gate_value(const product *p, gate g) {
    dd first = wire_value(p, g.in[0]);
    dd second = wire_value(p, g.in[1]);
    if (g.kind == GATE_IF)
        return dd_ite(p->m, first, second, wire_value(p, g.in[2]));
    return (g.kind == GATE_AND ? dd_and : dd_xor)(p->m, first, second);
}

static void evaluate_gates(product *p, const path_claim *c, bdd_engine *b) {
    const circuit *gates = c->tableau.gates;
    int variable = p->f->first_spare;
    p->values = NEW_ARRAY(b->v.memory, dd, gates->gates.count);
    for (size_t i = 1; i < gates->gates.count; i++) {
        gate g = gates->gates.at[i];
        if (g.kind != GATE_LEAF) {
            p->values[i] = gate_value(p, g);
        } else if (c->leaves.at[g.in[0]]) {
            p->values[i] = bdd_value(b, term_of(&b->v, c->leaves.at[g.in[0]]));
        } else {
            p->values[i] = dd_variable(p->m, variable);
            variable += 2;
        }
    }
}

static void pair_variables(product *p, size_t tableau_count) {
    const space *s = &p->f->base;
    size_t count = s->bit_count + tableau_count;
    int *before = NEW_ARRAY(p->f->kept.memory, int, 2 * count), *after = before + count;
    for (size_t i = 0; i < count; i++) {
        before[i] = i < s->bit_count ? s->first_variables[i]
                                     : p->f->first_spare + 2 * (int)(i - s->bit_count);
        after[i] = before[i] + 1;
    }
    p->advancer = dd_renaming_new(p->m, before, after, count);
    p->after = dd_cube(p->m, after, count);
}

static dd link_value(const product *p, tableau_link l) {
    dd later = wire_value(p, l.kind == LINK_PAST ? l.variable : l.value);
    dd earlier = wire_value(p, l.kind == LINK_PAST ? l.value : l.variable);
    return dd_iff(p->m, earlier, dd_rename(p->m, later, p->advancer));
}

static dd step_back(const product *p, dd within, dd targets) {
    dd moved = dd_rename(p->m, targets, p->advancer);
    return dd_and(p->m, within, dd_and_exists(p->m, p->steps, moved, p->after));
}

/* The part of `within` that reaches `goal` inside it, in one step or more. */
static dd reach_back(const product *p, dd within, dd goal) {
    dd reached = step_back(p, within, dd_and(p->m, within, goal));
    for (size_t mark = dd_mark(p->m);;) {
        dd more = dd_or(p->m, reached, step_back(p, within, reached));
        if (more == reached)
            return reached;
        reached = dd_release(p->m, mark, more);
    }
}

/* Emerson and Lei's fixpoint. */
static dd fair_states(const product *p, const wire_vec *justice, dd fair) {
    for (size_t mark = dd_mark(p->m);;) {
        dd fewer = step_back(p, fair, fair);
        for (size_t i = 0; i < justice->count; i++)
            fewer = reach_back(p, fewer, wire_value(p, justice->at[i]));
        if (fewer == fair)
            return fair;
        fair = dd_release(p->m, mark, fewer);
    }
}

dd path_claim_failures(const path_claim *c, family *f, bdd_engine *b) {
    const tableau *t = &c->tableau;
    product p = {.f = f, .m = b->dds};
    evaluate_gates(&p, c, b);
    pair_variables(&p, t->links.count);
    dd links = DD_TRUE;
    dd variables = DD_TRUE;
    for (size_t i = t->links.count; i-- > 0;) {
        links = dd_and(p.m, links, link_value(&p, t->links.at[i]));
        variables = dd_and(p.m, variables, wire_value(&p, t->links.at[i].variable));
    }
    p.steps = dd_and(p.m, links, bdd_value(b, term_of(&b->v, c->steps)));
    dd fair = fair_states(&p, &t->justice, bdd_value(b, term_of(&b->v, c->states)));
    return dd_and_exists(p.m, wire_value(&p, t->start), fair, variables);
}
