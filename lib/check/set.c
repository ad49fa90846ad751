/* The public face of sets of states. */
#include "check/evaluate.h"

#include "base/bits.h"
#include "base/call.h"
#include "base/progress.h"
#include "model/listed/listed.h"
#include "model/symbolic/diagram.h"

#include <errno.h>
#include <gmc/set.h>
#include <stdlib.h>
#include <string.h>

DEFINE_REF_AND_UNREF(gmc_set)

gmc_model *gmc_set_model(const gmc_set *set) {
    return set ? set->model : NULL;
}

static gmc_status new_set(gmc_model *model, gmc_set *(*make)(gmc_model *), gmc_set **set) {
    CLEAR_RESULT(set);
    BEGIN_CALL_ON(model);
    REQUIRE(ctx, set);
    *set = gmc_set_ref(make(model));
    return END_CALL();
}

gmc_status gmc_set_new_all(gmc_model *model, gmc_set **set) {
    return new_set(model, sets_all, set);
}

gmc_status gmc_set_new_initial(gmc_model *model, gmc_set **set) {
    return new_set(model, sets_initial, set);
}

gmc_status gmc_set_new_named(gmc_model *model, const char *const *state_names, size_t count,
                             gmc_set **set) {
    CLEAR_RESULT(set);
    BEGIN_CALL_ON(model);
    REQUIRE(ctx, set);
    if (count)
        REQUIRE(ctx, state_names);
    gmc_set *named =
        model->listed ? sets_empty_listed(model) : evaluate(model, make_false(ctx), NULL);
    for (size_t i = 0; i < count; i++) {
        REQUIRE(ctx, state_names[i]);
        spend(ctx, 4);
        if (model->listed) {
            names_prefetch_strings(&model->listed->element_names, state_names, count, i);
            bits_add(named->bits, require_state(model, state_names[i]));
        } else {
            named = sets_combine(SETS_UNION, named, sets_named(model, state_names[i]));
        }
    }
    *set = gmc_set_ref(named);
    return END_CALL();
}

gmc_status gmc_set_new_indexed(gmc_model *model, const uint32_t *indices, size_t count,
                               gmc_set **set) {
    CLEAR_RESULT(set);
    BEGIN_CALL_ON(model);
    REQUIRE(ctx, set);
    if (count)
        REQUIRE(ctx, indices);
    gmc_set *indexed = sets_empty_listed(model);
    require_indices(ctx, indices, count, model->listed->state_count, "state");
    for (size_t i = 0; i < count; i++)
        bits_add(indexed->bits, indices[i]);
    *set = gmc_set_ref(indexed);
    return END_CALL();
}

bool gmc_set_contains_index(const gmc_set *set, uint32_t index) {
    return set && set->model->listed && index < set->model->listed->state_count &&
           bits_has(set->bits, index);
}

gmc_status gmc_set_contains(gmc_set *set, const char *name, bool *contains) {
    CLEAR_RESULT(contains);
    BEGIN_CALL_ON(set);
    REQUIRE(ctx, name);
    REQUIRE(ctx, contains);
    const listed *l = set->model->listed;
    /* Hosts ask this of any name, and a suggestion would compare it with every state's. */
    if (l && listed_find(l, name, strlen(name)) == NO_INDEX)
        raise_error(ctx, GMC_ERROR_NAME, "the model has no state '%s'", name);
    if (l)
        *contains = bits_has(set->bits, require_state(set->model, name));
    else
        *contains =
            gmc_set_is_empty(sets_combine(SETS_DIFFERENCE, sets_named(set->model, name), set));
    return END_CALL();
}

void require_same_model(gmc_context *ctx, const gmc_model *model, const gmc_set *set) {
    REQUIRE_HANDLE(ctx, set);
    if (set->model != model)
        raise_error(ctx, GMC_ERROR_MISUSE, "the set belongs to another model");
}

gmc_status gmc_set_is_subset(gmc_set *set, gmc_set *other, bool *is_subset) {
    CLEAR_RESULT(is_subset);
    BEGIN_CALL_ON(set);
    REQUIRE(ctx, is_subset);
    require_same_model(ctx, set->model, other);
    *is_subset = gmc_set_is_empty(sets_combine(SETS_DIFFERENCE, set, other));
    return END_CALL();
}

gmc_status gmc_set_count(gmc_set *set, gmc_text **count) {
    CLEAR_RESULT(count);
    BEGIN_CALL_ON(set);
    REQUIRE(ctx, count);
    gmc_text *text = text_new(ctx);
    sets_count(set, text_buffer(text));
    *count = gmc_text_ref(text);
    return END_CALL();
}

gmc_status gmc_set_size(gmc_set *set, uint64_t *size) {
    CLEAR_RESULT(size);
    BEGIN_CALL_ON(set);
    REQUIRE(ctx, size);
    buffer digits = {.memory = scratch(ctx)};
    sets_count(set, &digits);
    errno = 0;
    uint64_t value = strtoull(digits.data, NULL, 10);
    if (errno == ERANGE)
        raise_error(ctx, GMC_ERROR_LIMIT, "the set has 2^64 states or more; count it as text");
    *size = value;
    return END_CALL();
}

gmc_status gmc_set_indices(gmc_set *set, uint32_t from, uint32_t *indices, size_t capacity,
                           size_t *written) {
    CLEAR_RESULT(written);
    BEGIN_CALL_ON(set);
    REQUIRE(ctx, written);
    if (capacity)
        REQUIRE(ctx, indices);
    size_t words = bits_words(require_listed(set->model)->state_count);
    size_t count = 0;
    uint64_t mask = ~UINT64_C(0) << from % 64;
    for (size_t word = from / 64; word < words && count < capacity; word++, mask = ~UINT64_C(0))
        for (uint64_t rest = set->bits[word] & mask; rest && count < capacity; rest &= rest - 1)
            indices[count++] = (uint32_t)(word * 64 + (size_t)__builtin_ctzll(rest));
    *written = count;
    return END_CALL();
}

static gmc_status combine(set_operation operation, gmc_set *set, gmc_set *other, gmc_set **result) {
    CLEAR_RESULT(result);
    BEGIN_CALL_ON(set);
    REQUIRE(ctx, result);
    require_same_model(ctx, set->model, other);
    *result = gmc_set_ref(sets_combine(operation, set, other));
    return END_CALL();
}

gmc_status gmc_set_union(gmc_set *set, gmc_set *other, gmc_set **result) {
    return combine(SETS_UNION, set, other, result);
}

gmc_status gmc_set_intersection(gmc_set *set, gmc_set *other, gmc_set **result) {
    return combine(SETS_INTERSECTION, set, other, result);
}

gmc_status gmc_set_difference(gmc_set *set, gmc_set *other, gmc_set **result) {
    return combine(SETS_DIFFERENCE, set, other, result);
}

gmc_status gmc_set_complement(gmc_set *set, gmc_set **result) {
    CLEAR_RESULT(result);
    BEGIN_CALL_ON(set);
    REQUIRE(ctx, result);
    *result = gmc_set_ref(sets_combine(SETS_DIFFERENCE, sets_all(set->model), set));
    return END_CALL();
}

typedef enum direction { PREIMAGE, IMAGE, REACH } direction;

static gmc_status step(direction way, gmc_set *set, expr *relation, gmc_set **result) {
    CLEAR_RESULT(result);
    BEGIN_CALL_ON(set);
    REQUIRE(ctx, result);
    expr *along = relation ? relation : expr_leaf(ctx, GMC_EXPR_ANY, 0);
    REQUIRE_HANDLE(ctx, along);
    if (expr_sort(along) != GMC_SORT_RELATION)
        raise_error(ctx, GMC_ERROR_INPUT, "the expression is not a relation");
    if (way != PREIMAGE)
        along = expr_unary(GMC_EXPR_CONVERSE, along);
    if (way == REACH)
        along = expr_unary(GMC_EXPR_STAR, along);
    *result = gmc_set_ref(
        evaluate(set->model, expr_binary(GMC_EXPR_FOLLOW, along, expr_given(set)), NULL));
    return END_CALL();
}

gmc_status gmc_set_image(gmc_set *set, gmc_expr *relation, gmc_set **result) {
    return step(IMAGE, set, relation, result);
}

gmc_status gmc_set_preimage(gmc_set *set, gmc_expr *relation, gmc_set **result) {
    return step(PREIMAGE, set, relation, result);
}

gmc_status gmc_set_reach(gmc_set *set, gmc_expr *relation, gmc_set **result) {
    return step(REACH, set, relation, result);
}
