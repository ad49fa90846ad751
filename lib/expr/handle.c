/* Building and walking expressions through the public API. */
#include "expr/expr.h"

#include "base/call.h"
#include "base/source.h"

#include <string.h>

static bool is_named(int kind) {
    return kind == GMC_EXPR_LETTER || kind == GMC_EXPR_VARIABLE || kind == GMC_EXPR_RELATION ||
           kind == GMC_EXPR_NODE;
}

gmc_status gmc_expr_new_named(gmc_context *context, gmc_expr_kind kind, const char *name,
                              gmc_expr **result) {
    CLEAR_RESULT(result);
    BEGIN_CALL(context);
    REQUIRE(context, name);
    REQUIRE(context, result);
    if (!is_named((int)kind))
        raise_error(context, GMC_ERROR_MISUSE,
                    "only letters, variables, relations and nodes have names");
    if (name[valid_text_size(name, strlen(name))])
        raise_error(context, GMC_ERROR_INPUT, "a name is not UTF-8 text");
    *result = gmc_expr_ref(expr_named(context, (int)kind, name,
                                      kind == GMC_EXPR_VARIABLE ? expr_unique_number(context) : 0));
    return END_CALL();
}

gmc_status gmc_expr_new_number(gmc_context *context, uint32_t value, gmc_expr **result) {
    CLEAR_RESULT(result);
    BEGIN_CALL(context);
    REQUIRE(context, result);
    *result = gmc_expr_ref(expr_leaf(context, GMC_EXPR_NUMBER, value));
    return END_CALL();
}

gmc_status gmc_expr_new(gmc_context *context, gmc_expr_kind kind, gmc_expr *const *operands,
                        size_t count, gmc_expr **result) {
    CLEAR_RESULT(result);
    BEGIN_CALL(context);
    REQUIRE(context, result);
    if (count)
        REQUIRE(context, operands);
    for (size_t i = 0; i < count; i++)
        REQUIRE_HANDLE(context, operands[i]);
    const char *objection = expr_objection(context, (int)kind, operands, count);
    if (objection)
        raise_error(context, GMC_ERROR_INPUT, "%s", objection);
    *result = gmc_expr_ref(expr_make(context, (int)kind, operands, count));
    return END_CALL();
}

gmc_expr_kind gmc_expr_get_kind(const gmc_expr *e) {
    return e ? (gmc_expr_kind)e->kind : GMC_EXPR_BOOK;
}

gmc_sort gmc_expr_get_sort(const gmc_expr *e) {
    return e ? expr_sort(e) : GMC_SORT_SET;
}

const char *gmc_expr_name(const gmc_expr *e) {
    return e && is_named(e->kind) ? expr_name(e) : NULL;
}

uint32_t gmc_expr_number(const gmc_expr *e) {
    return e && e->kind == GMC_EXPR_NUMBER ? (uint32_t)e->number : 0;
}

size_t gmc_expr_operand_count(const gmc_expr *e) {
    return e ? e->count : 0;
}

gmc_expr *gmc_expr_operand(const gmc_expr *e, size_t index) {
    return index < gmc_expr_operand_count(e) ? e->operands[index] : NULL;
}
