/* Simplifying constructors of sets. */
#include "expr/algebra.h"

#include "base/call.h"

expr *make_not(expr *e) {
    if (e->kind == GMC_EXPR_COMPLEMENT)
        return e->operands[0];
    if (is_true(e))
        return make_false(e->ctx);
    if (is_false(e))
        return make_true(e->ctx);
    return expr_unary(GMC_EXPR_COMPLEMENT, e);
}

typedef struct junction {
    expr_vec operands;
    map signs; /* of each operand without its complement, once there are many */
    bool is_decided;
} junction;

static expr *unsigned_part(expr *e) {
    return e->kind == GMC_EXPR_COMPLEMENT ? e->operands[0] : e;
}

static expr *find_either_sign(junction *j, expr *e) {
    size_t scanned = j->operands.count < MAX_FLATTENED ? j->operands.count : MAX_FLATTENED;
    for (size_t i = 0; i < scanned; i++)
        if (unsigned_part(j->operands.at[i]) == unsigned_part(e))
            return j->operands.at[i];
    return map_get(&j->signs, unsigned_part(e), NULL);
}

static void add_operand(junction *j, expr *e) {
    expr *twin = find_either_sign(j, e);
    j->is_decided |= twin && twin != e;
    if (twin)
        return;
    if (j->operands.count >= MAX_FLATTENED)
        map_put(&j->signs, unsigned_part(e), NULL, e);
    vec_push(j->signs.memory, &j->operands, e);
}

expr *make_junction(gmc_context *ctx, int kind, expr *const *operands, size_t count) {
    if (count == 1)
        return operands[0];
    int dual = kind == GMC_EXPR_PAGE ? GMC_EXPR_BOOK : GMC_EXPR_PAGE;
    junction j = {.signs = {.memory = scratch(ctx)}};
    for (size_t i = 0; i < count && !j.is_decided; i++) {
        expr *e = operands[i];
        if (e->kind == dual && e->count == 0)
            j.is_decided = true;
        else if (e->kind != kind || e->count > MAX_FLATTENED || e->number == KEPT_WHOLE)
            add_operand(&j, e);
        else
            for (uint32_t k = 0; k < e->count; k++)
                add_operand(&j, e->operands[k]);
    }
    expr *result = j.is_decided            ? expr_leaf(ctx, dual, 0)
                   : j.operands.count == 1 ? j.operands.at[0]
                                           : expr_make(ctx, kind, j.operands.at, j.operands.count);
    vec_release(scratch(ctx), &j.operands);
    map_release(&j.signs);
    return result;
}

expr *make_and(expr *a, expr *b) {
    return is_true(a)   ? b
           : is_true(b) ? a
                        : make_junction(a->ctx, GMC_EXPR_PAGE, (expr *[]){a, b}, 2);
}

expr *make_or(expr *a, expr *b) {
    return make_junction(a->ctx, GMC_EXPR_BOOK, (expr *[]){a, b}, 2);
}

expr *make_follow(expr *relation, expr *target) {
    if (is_false(target) || relation->kind == GMC_EXPR_NULL)
        return make_false(target->ctx);
    if (relation->kind == GMC_EXPR_IDENTITY)
        return target;
    if (relation->kind == GMC_EXPR_TEST)
        return make_and(relation->operands[0], target);
    return expr_binary(GMC_EXPR_FOLLOW, relation, target);
}

expr *make_atleast(expr *number, expr *relation, expr *target) {
    if (number->number == 0)
        return make_true(target->ctx);
    if (number->number == 1)
        return make_follow(relation, target);
    if (is_false(target) || relation->kind == GMC_EXPR_NULL ||
        relation->kind == GMC_EXPR_IDENTITY || relation->kind == GMC_EXPR_TEST)
        return make_false(target->ctx);
    return expr_ternary(GMC_EXPR_ATLEAST, number, relation, target);
}

expr *make_binder(int kind, expr *variable, expr *body) {
    if (body == variable)
        return kind == GMC_EXPR_MU ? make_false(body->ctx) : make_true(body->ctx);
    return expr_occurrence(body, variable) ? expr_binary(kind, variable, body) : body;
}
