/* The cone of influence. */
#include "base/bits.h"
#include "base/call.h"
#include "base/progress.h"
#include "check/temporal/fair.h"
#include "check/temporal/view.h"
#include "model/symbolic/symbolic.h"

bool cone_extend(gmc_model *model, const wire_vec *roots, uint64_t *cone) {
    symbolic *s = model->symbolic;
    pool *p = scratch(s->ctx);
    const assigned *assignments = s->assignments;
    wire_vec gates = {0};
    bool has_grown = false;
    circuit_begin_pass(s->gates);
    for (size_t i = 0; i < roots->count; i++)
        circuit_cone(s->gates, roots->at[i], p, &gates);
    for (size_t i = 0; i < gates.count; i++) {
        gate g = gate_of(s->gates, gates.at[i]);
        spend(s->ctx, 1);
        if (g.kind != GATE_LEAF || bits_has(cone, s->owners.at[g.in[0]]))
            continue;
        uint32_t owner = s->owners.at[g.in[0]];
        bits_add(cone, owner);
        has_grown = true;
        circuit_cone(s->gates, assignments[owner].always, p, &gates);
        circuit_cone(s->gates, assignments[owner].step, p, &gates);
    }
    vec_release(p, &gates);
    return has_grown;
}

static uint32_t borrow_letter(gmc_model *view, const char *name) {
    gmc_model *model = view->reader_data;
    uint32_t index = model_find_letter(model, name);
    if (index == NO_INDEX)
        return NO_INDEX;
    symbolic *s = view->symbolic;
    return symbolic_add_letter(s, name, term_of_wire(s, model->symbolic->letters.at[index]));
}

gmc_model *whole_model(gmc_model *model) {
    return model->define_letter == borrow_letter ? model->reader_data : model;
}

/* The model keeps its views, so a view borrows from it and holds no reference. */
static symbolic *borrow_variables(gmc_model *model) {
    const symbolic *whole = model->symbolic;
    symbolic *s = symbolic_new(whole->ctx);
    s->gates = whole->gates;
    s->terms = whole->terms;
    s->variable_names = whole->variable_names;
    s->variables = whole->variables;
    s->owners = whole->owners;
    s->kin = whole->kin;
    s->fairness = whole->fairness;
    s->model->define_letter = borrow_letter;
    s->model->reader_data = model;
    return s;
}

/* Every initial condition stays, so the initial states are exactly the model's. */
gmc_model *cone_model(pool *p, gmc_model *model, const uint64_t *cone, bool keeps_reachable) {
    const symbolic *whole = model->symbolic;
    const assigned *assignments = whole->assignments;
    symbolic *s = borrow_variables(model);
    uint32_t relation = symbolic_relation_named(s, names_at(&model->relations, 0));
    for (size_t i = 0; i < whole->initial.count; i++)
        symbolic_add_initial(s, term_of_wire(s, whole->initial.at[i]));
    for (size_t i = 0; i < whole->variables.count; i++) {
        term *always = term_of_wire(s, assignments[i].always);
        spend(s->ctx, 8);
        (bits_has(cone, i) ? symbolic_add_domain : symbolic_add_initial)(s, always);
        if (bits_has(cone, i))
            symbolic_add_constraint(s, relation, term_of_wire(s, assignments[i].step));
    }
    s->keeps_reachable = keeps_reachable;
    assume_total(s->model);
    return object_hold(p, symbolic_finish(s));
}
