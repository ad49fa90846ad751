/* Traces of random SMV programs, and lassos of random LTL formulas on listed models. */
#include "base/call.h"
#include "check/temporal/fair.h"
#include "replay.h"
#include "smv/programs.h"
#include "support/checking.h"

enum { PROGRAMS = 100, LISTED_CASES = 300, MOST_MOMENTS = 4000, ROUNDS_OF_LOOP = 8 };

/* A lasso whose loop is unrolled often enough for the past operators of these formulas. */
typedef struct path {
    gmc_model *model;
    char *states[MOST_MOMENTS];
    size_t count, loop;
} path;

static size_t later(const path *p, size_t moment) {
    return moment + 1 < p->count ? moment + 1 : p->loop;
}

static bool is_true_on(const path *p, const gmc_expr *e, bool *const *parts, size_t now) {
    switch (gmc_expr_get_kind(e)) {
    case GMC_EXPR_COMPLEMENT: return !parts[0][now];
    case GMC_EXPR_NEXT: return parts[0][later(p, now)];
    case GMC_EXPR_PREVIOUS: return now && parts[0][now - 1];
    case GMC_EXPR_UNTIL:
        for (size_t i = 0; i < p->count && !parts[1][now] && parts[0][now]; i++)
            now = later(p, now);
        return parts[1][now];
    case GMC_EXPR_SINCE:
        while (now && !parts[1][now] && parts[0][now])
            now--;
        return parts[1][now];
    default: break;
    }
    bool is_page = gmc_expr_get_kind(e) == GMC_EXPR_PAGE;
    for (size_t i = 0; i < gmc_expr_operand_count(e); i++)
        if (parts[i][now] != is_page)
            return !is_page;
    return is_page;
}

/* At each moment; the caller frees it. NULL if a letter is about inputs, which no state shows. */
static bool *truths(const path *p, gmc_expr *e) {
    size_t count = gmc_expr_operand_count(e);
    bool *own = calloc(p->count + 1, sizeof *own), **parts = calloc(count + 1, sizeof *parts);
    gmc_set *letter = NULL;
    bool is_known = gmc_expr_get_kind(e) != GMC_EXPR_LETTER ||
                    gmc_evaluate_expr(p->model, e, &letter) == GMC_OK;
    for (size_t i = 0; i < count && is_known; i++)
        is_known = (parts[i] = truths(p, gmc_expr_operand(e, i))) != NULL;
    for (size_t now = 0; now < p->count && is_known; now++)
        own[now] =
            letter ? set_has(gmc_set_ref(letter), p->states[now]) : is_true_on(p, e, parts, now);
    for (size_t i = 0; i < count; i++)
        free(parts[i]);
    free((void *)parts);
    gmc_set_unref(letter);
    if (!is_known)
        free(own);
    return is_known ? own : NULL;
}

static bool lasso_refutes(gmc_model *model, gmc_explanation *why, gmc_formula *formula) {
    static path p;
    size_t lasso = gmc_explanation_trace(why);
    size_t count = gmc_explanation_step_count(why, lasso), loop = gmc_explanation_loop(why, lasso);
    assert_true(loop < count);
    p.model = model;
    p.count = loop + ROUNDS_OF_LOOP * (count - loop);
    p.loop = p.count - (count - loop);
    assert_true(p.count <= MOST_MOMENTS);
    for (size_t i = 0; i < p.count; i++)
        p.states[i] = state_after(why, lasso, i < loop ? i : loop + (i - loop) % (count - loop));
    gmc_expr *e;
    assert_int_equal(gmc_formula_convert(formula, &e), GMC_OK);
    bool *values = truths(&p, e), is_known = values;
    assert_false(values && values[0]);
    free(values);
    gmc_expr_unref(e);
    for (size_t i = 0; i < p.count; i++)
        free(p.states[i]);
    return is_known;
}

static bool loop_meets(gmc_model *model, gmc_explanation *why, size_t lasso, gmc_expr *condition) {
    bool is_met = false;
    for (size_t i = gmc_explanation_loop(why, lasso); i < gmc_explanation_step_count(why, lasso);
         i++) {
        char *from = state_after(why, lasso, i), *to = state_after(why, lasso, i + 1);
        bool is_step = gmc_expr_get_sort(condition) == GMC_SORT_RELATION;
        gmc_set *source, *meeting;
        assert_int_equal(gmc_set_new_named(model, (const char *[]){from}, 1, &source), GMC_OK);
        assert_int_equal(is_step ? gmc_set_image(source, condition, &meeting)
                                 : gmc_evaluate_expr(model, condition, &meeting),
                         GMC_OK);
        is_met |= set_has(meeting, is_step ? to : from);
        gmc_set_unref(source);
        free(from);
        free(to);
    }
    return is_met;
}

/* A step may be taken with several inputs, so only a request on states is sure to be made. */
static gmc_status assert_fair(gmc_model *model, gmc_explanation *why, size_t lasso) {
    BEGIN_CALL_ON(model);
    size_t count;
    const fair_constraint *all = fair_constraints_of(model, &count);
    for (const fair_constraint *c = all; c < all + count; c++)
        if (!c->request || (gmc_expr_get_sort(c->request) == GMC_SORT_SET &&
                            loop_meets(model, why, lasso, c->request)))
            assert_true(loop_meets(model, why, lasso, c->response));
    return END_CALL();
}

typedef struct umpire {
    referee base;
    gmc_logic *logic;
} umpire;

static bool claims_rightly(referee *self, gmc_explanation *why, size_t reason, const char *state) {
    gmc_formula *formula;
    gmc_set *states = NULL;
    bool is_readable = gmc_explanation_kind(why, reason) == GMC_REASON_FORMULA &&
                       gmc_formula_parse(((umpire *)self)->logic, gmc_explanation_text(why, reason),
                                         &formula) == GMC_OK;
    if (is_readable) {
        is_readable = gmc_evaluate(self->model, formula, &states) == GMC_OK;
        gmc_formula_unref(formula);
    }
    return is_readable ? set_has(states, state)
                       : gmc_explanation_flags(why, reason) & GMC_REASON_HOLDS;
}

static void assert_starts_initially(gmc_model *model, gmc_explanation *why) {
    gmc_set *initial;
    char *first = state_after(why, gmc_explanation_trace(why), 0);
    assert_int_equal(gmc_set_new_initial(model, &initial), GMC_OK);
    assert_true(set_has(initial, first));
    free(first);
}

/* Returns how many lassos refuted their formula. */
static int replay_formula(gmc_model *model, gmc_formula *formula, gmc_explanation *why,
                          bool is_ltl) {
    umpire u = {{model, gmc_explanation_text(why, 0), library_has_step, claims_rightly, NULL},
                gmc_formula_logic(formula)};
    replay(&u.base, why);
    assert_starts_initially(model, why);
    for (size_t i = 0; i < gmc_explanation_size(why); i++)
        if (gmc_explanation_kind(why, i) == GMC_REASON_LASSO)
            assert_int_equal(assert_fair(model, why, i), GMC_OK);
    bool has_lasso = gmc_explanation_loop(why, gmc_explanation_trace(why)) != GMC_NO_REASON;
    assert_true(has_lasso || gmc_explanation_holds(why) || !is_ltl || gmc_explanation_expr(why, 0));
    int refuted = is_ltl && has_lasso && lasso_refutes(model, why, formula);
    gmc_explanation_unref(why);
    return refuted;
}

static int replay_spec(gmc_model *model, size_t index) {
    gmc_context *ctx = gmc_model_context(model);
    gmc_result *result;
    gmc_explanation *why;
    gmc_formula *formula;
    gmc_status status = gmc_spec_check(model, index, &result);
    if (strcmp(gmc_spec_kind(model, index), "compute") == 0)
        status = GMC_ERROR_UNSUPPORTED;
    assert_error(ctx, gmc_explain_spec(model, index, GMC_DETAIL_FORMULA, &why), status, NULL);
    assert_true(!why || gmc_explanation_holds(why) == gmc_result_holds(result));
    gmc_result_unref(result);
    if (!why)
        return 0;
    assert_ok(ctx, gmc_spec_formula(model, index, &formula));
    int refuted =
        replay_formula(model, formula, why, strcmp(gmc_spec_kind(model, index), "ltl") == 0);
    gmc_formula_unref(formula);
    return refuted;
}

static void traces_of_smv_programs_replay(void **state) {
    int refuted = 0;
    for (uint64_t seed = 0; seed < PROGRAMS * (uint64_t)test_rounds(); seed++) {
        const char *program = random_program(seed, true);
        gmc_model *model;
        assert_ok(*state, gmc_context_set_option(*state, "engine", seed % 25 ? "bdd" : "explicit"));
        assert_ok(*state, gmc_model_parse(*state, program, strlen(program), NULL, "smv", &model));
        for (size_t i = 0; i < gmc_spec_count(model); i++)
            refuted += replay_spec(model, i);
        gmc_model_unref(model);
    }
    assert_true(refuted > PROGRAMS / 4);
}

static void write_ltl(FILE *out, uint64_t *seed, int depth) {
    static const char *const FORMS[] = {"p",     "q",     "~_",    "X _",    "F _",
                                        "G _",   "Y _",   "H _",   "_ U _",  "_ R _",
                                        "_ S _", "_ & _", "_ | _", "_ -> _", "G F _"};
    (void)fputc('(', out);
    for (const char *c = FORMS[random_below(seed, depth ? 15 : 2)]; *c; c++)
        if (*c == '_')
            write_ltl(out, seed, depth - 1);
        else
            (void)fputc(*c, out);
    (void)fputc(')', out);
}

static gmc_model *serial_model(gmc_context *ctx, uint64_t *seed) {
    char json[512];
    int size = snprintf(json, sizeof json,
                        "{'states': 5, 'initial': [0], 'letters': {'p': [%u, %u], 'q': [%u, %u]}, "
                        "'relations': {'r': [",
                        random_below(seed, 5), random_below(seed, 5), random_below(seed, 5),
                        random_below(seed, 5));
    for (unsigned i = 0; i < 8; i++)
        size += snprintf(json + size, sizeof json - (size_t)size, "[%u, %u]%s", i % 5,
                         random_below(seed, 5), i < 7 ? ", " : "]}}");
    return json_model(ctx, json);
}

static void lassos_on_listed_models_replay(void **state) {
    gmc_context *ctx = *state;
    int refuted = 0;
    for (uint64_t number = 0; number < LISTED_CASES; number++) {
        uint64_t seed = number;
        char text[2048];
        FILE *out = fmemopen(text, sizeof text, "w");
        write_ltl(out, &seed, 3);
        assert_int_equal(fclose(out), 0);
        choose_engine(ctx, number % 3);
        gmc_model *model = serial_model(ctx, &seed);
        gmc_formula *formula = formula_in(ctx, "ltl", text);
        gmc_explanation *why;
        assert_ok(ctx, gmc_explain(model, formula, NULL, GMC_DETAIL_FORMULA, &why));
        assert_ok(ctx, gmc_explanation_open(why, 0, 1000));
        refuted += replay_formula(model, formula, why, true);
        gmc_formula_unref(formula);
        gmc_model_unref(model);
    }
    assert_true(refuted > LISTED_CASES / 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(traces_of_smv_programs_replay),
        CONTEXT_TEST(lassos_on_listed_models_replay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
