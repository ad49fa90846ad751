#include "check/evaluate.h"

#include "base/call.h"
#include "base/progress.h"
#include "bdd/engine.h"
#include "bdd/symbolic/enumerate.h"
#include "explicit/explicit.h"
#include "logic/convert.h"

#include <string.h>

expr *expr_given(gmc_set *states) {
    gmc_context *ctx = context_of(states);
    return expr_leaf(ctx, EXPR_GIVEN, (intptr_t)object_hold(scratch(ctx), states));
}

/* A listed graph has no structure for BDDs to find, and a symbolic one may be too large to list. */
bool uses_bdds(const gmc_model *model) {
    uint64_t choice = context_of(model)->options.engine;
    return choice == ENGINE_BDD || (choice == ENGINE_AUTO && model->symbolic);
}

static gmc_set *evaluate_on_bdds(gmc_model *model, expr *lowered) {
    gmc_set *result = set_handle_new(model);
    pool *memory = pool_child(scratch(lowered->ctx));
    bdd_engine *b = bdd_engine_open(model, memory, lowered);
    b->v.ops->extract(&b->v, peek_value(&b->v, term_of(&b->v, lowered)), result);
    bdd_engine_close(b);
    pool_destroy(memory);
    return result;
}

static gmc_set *evaluate_explicitly(gmc_model *model, expr *lowered, const gmc_set *at) {
    gmc_context *ctx = lowered->ctx;
    gmc_set *result = set_handle_new(model);
    pool *memory = pool_child(scratch(ctx));
    explicit_engine x;
    explicit_engine_init(&x, model, memory, ctx->options.engine == ENGINE_LOCAL);
    term *root = term_of(&x.v, lowered);
    set *value = x.is_local ? explicit_set_new(&x) : peek_value(&x.v, root);
    for (uint32_t state = 0; x.is_local && state < x.size; state++)
        if ((!at || bits_has(at->bits, state)) && holds_at(&x, root, state))
            bits_add(value->words, state);
    x.v.ops->extract(&x.v, value, result);
    pool_destroy(memory);
    return result;
}

gmc_set *evaluate_lowered(const lowering *l, expr *lowered, const gmc_set *at) {
    gmc_model *model = l->model;
    if (l->for_bdds)
        return evaluate_on_bdds(model, lowered);
    if (model->listed)
        return evaluate_explicitly(model, lowered, at);
    gmc_model *enumerated = symbolic_enumerate(model);
    return symbolic_set_from_listed(
        model, evaluate_explicitly(enumerated, lowered, at ? symbolic_set_to_listed(at) : NULL));
}

static void check_nominals(lowering *l) {
    for (size_t i = 0; i < l->nominals.count; i++) {
        expr *letter = l->nominals.at[i];
        buffer count = {.memory = scratch(l->ctx)};
        sets_count(evaluate_lowered(l, lower_states(l, letter), NULL), &count);
        if (strcmp(buffer_string(&count), "1") == 0)
            continue;
        error_record_message(
            l->ctx, GMC_ERROR_INPUT,
            pool_format(scratch(l->ctx),
                        "the nominal '%s' must hold at exactly one state, but holds at %s",
                        expr_name(letter), count.data));
        if (l->origin)
            formula_blame_name(l->origin, letter);
        raise_again(l->ctx);
    }
}

gmc_set *evaluate_at(gmc_model *model, expr *e, gmc_formula *origin, const gmc_set *at) {
    lowering l;
    lowering_init(&l, model, origin, uses_bdds(model));
    expr *lowered = lower_states(&l, e);
    lowering_release(&l);
    check_nominals(&l);
    return evaluate_lowered(&l, lowered, at);
}

gmc_set *evaluate(gmc_model *model, expr *e, gmc_formula *origin) {
    return evaluate_at(model, e, origin, NULL);
}

adjacency successor_lists(gmc_model *model, pool *memory) {
    lowering l;
    lowering_init(&l, model, NULL, false);
    expr *steps = lower(&l, expr_leaf(l.ctx, GMC_EXPR_ANY, 0), l.outermost);
    explicit_engine x;
    explicit_engine_init(&x, model, memory, false);
    return *rows_side(&x, listed_rows(&x, term_of(&x.v, steps), true), false);
}
