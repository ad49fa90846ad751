/* Reading SMV text, and its verdicts as one string. */
#ifndef GMC_TESTS_SMV_VERDICTS_H
#define GMC_TESTS_SMV_VERDICTS_H

#include "support/checking.h"

static inline gmc_status parse_smv(gmc_context *ctx, const char *text, gmc_model **model) {
    return gmc_model_parse(ctx, text, strlen(text), "test.smv", NULL, model);
}

static inline gmc_model *smv_model(gmc_context *ctx, const char *text) {
    gmc_model *model;
    assert_ok(ctx, parse_smv(ctx, text, &model));
    return model;
}

enum { VERDICTS_SIZE = 256 };

/* Writes T, F or `<value>` for each specification, until one gives an error. */
static inline gmc_status write_verdicts(gmc_model *model, char *out) {
    *out = '\0';
    for (size_t i = 0; i < gmc_spec_count(model); i++) {
        gmc_result *result;
        gmc_status status = gmc_spec_check(model, i, &result);
        if (status != GMC_OK)
            return status;
        size_t used = strlen(out);
        if (gmc_result_value(result))
            snprintf(out + used, VERDICTS_SIZE - used, "<%s>", gmc_result_value(result));
        else
            snprintf(out + used, VERDICTS_SIZE - used, gmc_result_holds(result) ? "T" : "F");
        gmc_result_unref(result);
    }
    return GMC_OK;
}

/* Releases the set. */
static inline uint64_t size_of(gmc_set *set) {
    uint64_t size;
    assert_int_equal(gmc_set_size(set, &size), GMC_OK);
    gmc_set_unref(set);
    return size;
}

static inline uint64_t state_count(gmc_model *model) {
    gmc_set *all;
    assert_ok(gmc_model_context(model), gmc_set_new_all(model, &all));
    return size_of(all);
}

typedef struct smv_case {
    const char *text, *verdicts;
    uint64_t states;
} smv_case;

static inline void assert_case(gmc_context *ctx, smv_case c) {
    gmc_model *model = smv_model(ctx, c.text);
    char verdicts[VERDICTS_SIZE];
    assert_ok(ctx, write_verdicts(model, verdicts));
    if (strcmp(verdicts, c.verdicts) != 0 || state_count(model) != c.states)
        fail_msg("%s and %llu states for:\n%.2000s", verdicts,
                 (unsigned long long)state_count(model), c.text);
    gmc_model_unref(model);
}

#define assert_cases(ctx, cases)                                                                   \
    for (size_t i = 0; i < sizeof(cases) / sizeof *(cases); i++)                                   \
    assert_case(ctx, (cases)[i])

#endif
