/* The product as a derived model: the tableau's variables are added, and its links constrain every
 * step. Its states are those that the starts reach. */
#include "base/call.h"
#include "base/progress.h"
#include "check/temporal/product.h"
#include "check/temporal/tableau.h"
#include "model/symbolic/symbolic.h"

typedef struct derivation {
    tableau tableau;
    symbolic *builder;
    gmc_model *encoding;
} derivation;

static wire set_wire(const derivation *d, const gmc_set *set) {
    return d->encoding ? encoding_wire(d->encoding, set)
                       : term_wire(d->builder, symbolic_set_term(d->builder, set));
}

/* A letter's own gates are smaller than its set, which has the reachable states in it. */
static wire state_wire(tableau *t, expr *e) {
    gmc_model *model = t->model;
    uint32_t letter = model->symbolic && e->kind == GMC_EXPR_LETTER
                          ? model_find_letter(model, expr_name(e))
                          : NO_INDEX;
    return letter != NO_INDEX ? model->symbolic->letters.at[letter]
                              : set_wire((derivation *)t, evaluate(model, e, t->origin));
}

static wire new_variable(tableau *t) {
    symbolic *s = ((derivation *)t)->builder;
    const char *name = pool_format(scratch(s->ctx), "#tableau %zu", t->links.count);
    return term_wire(s, symbolic_add_boolean(s, name, GMC_VARIABLE_STATE));
}

static term *link_term(symbolic *s, tableau_link l) {
    term *own = term_of_wire(s, l.variable), *value = term_of_wire(s, l.value);
    if (l.kind == LINK_FUTURE)
        value = term_unary(s, GMC_TERM_NEXT, value);
    if (l.kind == LINK_PAST)
        own = term_unary(s, GMC_TERM_NEXT, own);
    return term_binary(s, GMC_TERM_IFF, own, value);
}

/* An observer takes no constraints, so it becomes the relation that keeps what it observes. */
static void spell_out_observers(symbolic *s) {
    gmc_model *model = s->model;
    while (model->unplain_relations.count) {
        uint32_t index = vec_pop(&model->unplain_relations);
        index_vec observed = s->relations.at[index].observed;
        model->relation_infos.at[index].is_classes = false;
        s->relations.at[index].observed = (index_vec){0};
        for (size_t i = 0; i < observed.count; i++) {
            term *now = s->variables.at[observed.at[i]].value;
            symbolic_add_constraint(
                s, index, term_binary(s, GMC_TERM_EQUAL, term_unary(s, GMC_TERM_NEXT, now), now));
        }
    }
}

static void add_tableau(symbolic *s, tableau *t) {
    for (size_t i = 0; i < s->fairness.count; i++) {
        term *request = s->fairness.at[i].request;
        if (request && request->uses & (USES_INPUT | USES_NEXT))
            s->fairness.at[i].request = term_of_wire(s, tableau_latch(t, term_wire(s, request)));
    }
    for (size_t i = 0; i < t->justice.count; i++)
        symbolic_add_fairness(s, NULL, term_of_wire(s, t->justice.at[i]));
    spell_out_observers(s);
    for (size_t i = 0; i < t->links.count; i++) {
        term *link = link_term(s, t->links.at[i]);
        spend(s->ctx, s->relations.count);
        for (uint32_t relation = 0; relation < s->relations.count; relation++)
            if (!s->relations.at[relation].is_subrelation)
                symbolic_add_constraint(s, relation, link);
    }
}

/* There may be no start, and the engines that list a model need a state. */
static term *never_empty(symbolic *s, const tableau *t, term *starts) {
    wire all_false = WIRE_TRUE;
    for (size_t i = 0; i < t->links.count; i++)
        all_false = wire_and(s->gates, all_false, wire_not(t->links.at[i].variable));
    return term_binary(s, GMC_TERM_OR, starts, term_of_wire(s, all_false));
}

void product_derive(product *made, const fair_paths *paths, expr *formula, gmc_set *from,
                    gmc_formula *origin) {
    gmc_model *base = made->base;
    made->encoding = base->listed ? encoding_new(base) : NULL;
    symbolic *s = symbolic_derive(made->encoding ? made->encoding : base);
    derivation d = {
        {s->gates, state_wire, new_variable, base, origin, .start = WIRE_TRUE}, s, made->encoding};
    tableau_build(&d.tableau, paths, formula);
    add_tableau(s, &d.tableau);
    term *starts =
        term_of_wire(s, wire_and(s->gates, d.tableau.start, from ? set_wire(&d, from) : WIRE_TRUE));
    s->initial.count = 0;
    symbolic_add_initial(s, uses_bdds(s->model) ? starts : never_empty(s, &d.tableau, starts));
    s->keeps_reachable = true;

    gmc_model *model = symbolic_finish(s);
    size_t count;
    const fair_constraint *constraints = fair_constraints_of(model, &count);
    made->paths = fair_paths_new(model, constraints, count);
    made->starts = condition_expr(model, starts);
}
