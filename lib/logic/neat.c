/* Neat expressions from text. */
#include "logic/apply.h"

#include <string.h>

static expr *parse(gmc_context *ctx, const char *text, const char *const *parameters,
                   expr *const *values, size_t count) {
    pool *memory = scratch(ctx);
    const source *s = source_new(memory, NULL, text, strlen(text));
    body_reader r = {.in = table_tokenize(memory, s, true), .memory = memory};
    for (size_t i = 0; i < count; i++)
        vec_push(
            memory, &r.locals,
            (local){parameters[i], expr_sort(values[i]), values[i]->kind == GMC_EXPR_VARIABLE});
    definition d = {.parameter_count = (uint32_t)count, .source = s, .first = r.in.at};
    d.body = body_read(&r);
    if (r.in.at->kind < TABLE_END_OF_ITEM)
        cursor_unexpected(&r.in, "the end of the expression");
    applier a = applier_for(ctx, NULL);
    a.is_trial = true;
    return try_definition(&a, &d, values);
}

gmc_status gmc_expr_parse_with(gmc_context *context, const char *text,
                               const char *const *parameters, gmc_expr *const *values, size_t count,
                               gmc_expr **result) {
    CLEAR_RESULT(result);
    BEGIN_CALL(context);
    REQUIRE(context, text);
    REQUIRE(context, result);
    if (count > MAX_PARAMETERS)
        raise_error(context, GMC_ERROR_LIMIT, "an expression has at most %d parameters",
                    MAX_PARAMETERS);
    for (size_t i = 0; i < count; i++) {
        REQUIRE(context, parameters);
        REQUIRE(context, parameters[i]);
        REQUIRE(context, values);
        REQUIRE_HANDLE(context, values[i]);
    }
    *result = gmc_expr_ref(parse(context, text, parameters, values, count));
    return END_CALL();
}

gmc_status gmc_expr_parse(gmc_context *context, const char *text, gmc_expr **result) {
    return gmc_expr_parse_with(context, text, NULL, NULL, 0, result);
}
