/* Most valid path formulas owe nothing to the model: they hold on every sequence of valuations. One
 * check shows that, of a model whose letters change freely. */
#include "explore/search/question.h"

#include "base/call.h"
#include "base/progress.h"
#include "base/stack.h"
#include "check/result.h"
#include "explore/apart.h"
#include "model/symbolic/symbolic.h"

enum { MOST_NODES = 500000 };

typedef struct skeleton {
    expr *claim;
    symbolic *model;
    map parts;
    bool is_tautology;
} skeleton;

static expr *free_letter(skeleton *s) {
    const char *name = pool_format(s->parts.memory, "v%zu", s->model->variables.count);
    symbolic_add_letter(s->model, name, symbolic_add_boolean(s->model, name, GMC_VARIABLE_STATE));
    return expr_named(s->model->ctx, GMC_EXPR_LETTER, name, 0);
}

DEEPER2(expr *, bared, skeleton *, expr *)

/* `e` with a letter in place of each part that is neither Boolean nor about paths. */
static expr *bared(skeleton *s, expr *e) {
    if (stack_is_low(e->ctx))
        return bared_deeper(e->ctx, s, e);
    expr *known = map_get(&s->parts, e, NULL);
    if (known)
        return known;
    spend(e->ctx, 1 + e->count);
    if (!e->speaks_of_paths && e->kind != GMC_EXPR_COMPLEMENT && e->kind != GMC_EXPR_PAGE &&
        e->kind != GMC_EXPR_BOOK)
        return map_put(&s->parts, e, NULL, free_letter(s));
    expr **operands = NEW_ARRAY(s->parts.memory, expr *, e->count);
    for (uint32_t i = 0; i < e->count; i++)
        operands[i] = bared(s, e->operands[i]);
    return map_put(&s->parts, e, NULL, expr_rebuild(e, operands));
}

static void check_skeleton(void *argument) {
    skeleton *s = argument;
    s->model = symbolic_new(s->claim->ctx);
    symbolic_relation_named(s->model, "next");
    expr *bare = bared(s, s->claim);
    gmc_model *model = symbolic_finish(s->model);
    gmc_set *holding = evaluate_with_paths(model, bare, NULL);
    s->is_tautology = gmc_set_is_empty(sets_combine(SETS_DIFFERENCE, sets_all(model), holding));
}

void settle_tautology(question *q) {
    expr *first = q->claims[0], *second = q->count == 2 ? q->claims[1] : make_true(q->ctx);
    if (!first->speaks_of_paths || !q->claims[q->count - 1]->speaks_of_paths)
        return;
    skeleton s = {make_or(make_and(first, second), make_and(make_not(first), make_not(second))),
                  .parts = {.memory = scratch(q->ctx)}};
    if (attempt_within_nodes(q->ctx, MOST_NODES, check_skeleton, &s) && s.is_tautology)
        q->claims[0] = q->claims[1] = make_true(q->ctx);
}
