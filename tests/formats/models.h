/* Models compared by the JSON that they write. */
#ifndef GMC_TESTS_MODELS_H
#define GMC_TESTS_MODELS_H

#include "support/support.h"

/* The tests write JSON with ' for ". The caller frees the result. */
static inline char *with_double_quotes(const char *text) {
    char *copy = strdup(text);
    for (char *quote = copy; (quote = strchr(quote, '\''));)
        *quote = '"';
    return copy;
}

static inline gmc_status parse_model(gmc_context *ctx, const char *name, const char *text,
                                     gmc_model **model) {
    char *real = with_double_quotes(text);
    gmc_status status = gmc_model_parse(ctx, real, strlen(real), name, NULL, model);
    free(real);
    return status;
}

/* The model's JSON with ' for ", and without white space outside strings. The caller frees it. */
static inline char *compact_json(gmc_model *model) {
    gmc_text *text;
    assert_ok(gmc_model_context(model), gmc_model_to_json(model, &text));
    char *compact = calloc(gmc_text_size(text) + 1, 1);
    size_t size = 0;
    bool is_quoted = false;
    for (const char *c = gmc_text_data(text); *c; c++) {
        is_quoted ^= *c == '"' && c[-1] != '\\';
        if (is_quoted || (*c != ' ' && *c != '\n'))
            compact[size++] = *c == '"' ? '\'' : *c;
    }
    gmc_text_unref(text);
    return compact;
}

/* It also releases the model. */
static inline void assert_model_is(gmc_model *model, const char *expected) {
    char *actual = compact_json(model);
    assert_string_equal(actual, expected);
    free(actual);
    gmc_model_unref(model);
}

static inline void assert_reads_as(gmc_context *ctx, const char *name, const char *text,
                                   const char *expected) {
    gmc_model *model;
    assert_ok(ctx, parse_model(ctx, name, text, &model));
    assert_model_is(model, expected);
}

typedef struct refusal {
    const char *text;
    gmc_status status;
    size_t line, column;
    const char *cause;
} refusal;

static inline void assert_refusals(gmc_context *ctx, const char *name, const refusal *cases,
                                   size_t count) {
    size_t memory = gmc_context_memory(ctx);
    for (const refusal *r = cases; r < cases + count; r++) {
        gmc_model *model;
        assert_error(ctx, parse_model(ctx, name, r->text, &model), r->status, r->cause);
        if (gmc_error_line(ctx) != r->line || gmc_error_column(ctx) != r->column)
            fail_msg("expected %zu:%zu: %s", r->line, r->column, gmc_error_report(ctx));
        assert_string_equal(gmc_error_file(ctx), name);
        assert_null(model);
        assert_int_equal(gmc_context_memory(ctx), memory);
    }
}

#endif
