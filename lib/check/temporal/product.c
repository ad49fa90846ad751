#include "check/temporal/product.h"

#include "base/bits.h"
#include "base/call.h"
#include "base/progress.h"
#include "bdd/symbolic/project.h"
#include "model/listed/listed.h"

product *product_new(const fair_paths *paths, expr *formula, gmc_set *from, gmc_formula *origin) {
    product *made = NEW(scratch(formula->ctx), product);
    made->base = paths->model;
    if (!made->base->listed || !product_list(made, paths, formula, from, origin))
        product_derive(made, paths, formula, from, origin);
    return made;
}

gmc_set *product_project(const product *made, gmc_set *set) {
    if (set->model->symbolic) {
        gmc_set *projected = symbolic_project(set);
        return made->encoding ? encoding_decode(made->base, projected) : projected;
    }
    gmc_set *under = sets_empty_listed(made->base);
    FOR_EACH_BIT (state, set->bits, set->model->listed->state_count) {
        spend(context_of(set), 1);
        bits_add(under->bits, made->base_states[state]);
    }
    return under;
}

/* A call of its own, whose end frees the product. */
static gmc_status decide(const fair_paths *paths, expr *formula, gmc_set *from, gmc_formula *origin,
                         gmc_set **states) {
    BEGIN_CALL_ON(paths->model);
    product *made = product_new(paths, formula, from, origin);
    gmc_set *fair_starts =
        evaluate(made->paths->model, make_and(made->starts, made->paths->states), NULL);
    *states = object_ref(product_project(made, fair_starts));
    return END_CALL();
}

gmc_set *product_decide(const fair_paths *paths, expr *formula, gmc_set *from,
                        gmc_formula *origin) {
    gmc_set *states = NULL;
    if (decide(paths, formula, from, origin, &states) != GMC_OK)
        raise_again(formula->ctx);
    pool_defer(scratch(formula->ctx), object_unref, states);
    return states;
}
