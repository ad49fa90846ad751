/* Operations on users' sets. Those of a listed model need no engine. */
#include "check/evaluate.h"

#include "base/bits.h"
#include "base/call.h"
#include "base/progress.h"
#include "model/listed/listed.h"
#include "model/symbolic/diagram.h"

#include <string.h>

gmc_set *sets_empty_listed(gmc_model *model) {
    gmc_set *set = set_handle_new(model);
    set->bits = bits_new(memory_of(set), require_listed(model)->element_count);
    return set;
}

/* Whatever engine checks formulas, sets of a symbolic model are BDDs. */
static gmc_set *symbolic_value(gmc_model *model, expr *e) {
    lowering l;
    lowering_init(&l, model, NULL, true);
    return evaluate_lowered(&l, lower_states(&l, e), NULL);
}

gmc_set *sets_all(gmc_model *model) {
    if (model->symbolic)
        return symbolic_value(model, make_true(context_of(model)));
    gmc_set *set = sets_empty_listed(model);
    bits_fill(set->bits, model->listed->state_count);
    return set;
}

gmc_set *sets_initial(gmc_model *model) {
    if (model->symbolic)
        return symbolic_value(model, expr_leaf(context_of(model), EXPR_INITIAL, 0));
    gmc_set *set = sets_empty_listed(model);
    memcpy(set->bits, model->listed->initial,
           bits_words(model->listed->state_count) * sizeof *set->bits);
    return set;
}

uint32_t require_state(gmc_model *model, const char *name) {
    uint32_t index = listed_require(model->listed, name);
    if (index >= model->listed->state_count)
        raise_error(context_of(model), GMC_ERROR_NAME, "'%s' is an auxiliary element, not a state",
                    name);
    return index;
}

gmc_set *sets_named(gmc_model *model, const char *name) {
    if (model->listed) {
        gmc_set *set = sets_empty_listed(model);
        bits_add(set->bits, require_state(model, name));
        return set;
    }
    gmc_set *set = symbolic_value(model, expr_given(diagram_named(model, name)));
    if (gmc_set_is_empty(set))
        raise_error(context_of(model), GMC_ERROR_NAME, "the model has no state with %s", name);
    return set;
}

gmc_set *sets_combine(set_operation operation, gmc_set *a, gmc_set *b) {
    if (a->model->symbolic) {
        expr *first = expr_given(a);
        expr *second = operation == SETS_DIFFERENCE ? make_not(expr_given(b)) : expr_given(b);
        return symbolic_value(a->model, operation == SETS_UNION ? make_or(first, second)
                                                                : make_and(first, second));
    }
    gmc_set *set = sets_empty_listed(a->model);
    size_t words = bits_words(a->model->listed->state_count);
    uint64_t flip = operation == SETS_DIFFERENCE ? ~UINT64_C(0) : 0;
    for (size_t i = 0; i < words; i++)
        set->bits[i] =
            operation == SETS_UNION ? a->bits[i] | b->bits[i] : a->bits[i] & (b->bits[i] ^ flip);
    return set;
}

void sets_count(const gmc_set *set, buffer *digits) {
    if (set->model->symbolic)
        diagram_count(set, digits);
    else
        buffer_put_number(digits, bits_count(set->bits, set->model->listed->state_count));
}

const char *sets_first_name(const gmc_set *set) {
    if (gmc_set_is_empty(set))
        return NULL;
    const listed *l = set->model->listed;
    if (l)
        return model_element_name(set->model, (uint32_t)bits_next(set->bits, l->state_count, 0));
    buffer name = {.memory = scratch(context_of(set))};
    diagram_walk_next(diagram_walk_new(name.memory, set), &name);
    return buffer_string(&name);
}

bool gmc_set_is_empty(const gmc_set *set) {
    if (!set)
        return true;
    const listed *l = set->model->listed;
    return l ? bits_next(set->bits, l->state_count, 0) == l->state_count
             : diagram_is_empty(set->diagram);
}
