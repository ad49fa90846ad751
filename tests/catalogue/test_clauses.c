/* Every logic's table says what its textbook says. */
#include "textbook/textbook.h"

enum { MODELS = 60, FORMULAS_PER_MODEL = 6, DEPTH = 4, MODELS_FOR_LAWS = 40, MOST_TRIES = 3000 };

typedef struct study {
    const textbook *book;
    gmc_context *ctx;
    gmc_logic *logic;
    uint64_t seed;
} study;

static void compare(const study *s, const world *w, gmc_model *model, const phrase *f) {
    mask expected = extension_of(w, f);
    for (int way = 0; way < 4; way++) {
        const char *engine = ENGINES[way % 3];
        char *text = phrase_text(w, f, way == 3);
        assert_ok(s->ctx, gmc_context_set_option(s->ctx, "engine", engine));
        mask actual = library_extension(model, s->logic, text);
        if (actual != expected)
            fail_msg("%s gives %#x, not %#x, for %s on %s", engine, (unsigned)actual,
                     (unsigned)expected, text, world_json(w));
        free(text);
    }
}

static void clauses_agree_in_any_order_of_conjuncts(study *s) {
    for (long i = 0; i < MODELS * test_rounds(); i++) {
        world w;
        s->book->draw(&w, &s->seed);
        assert_ok(s->ctx, gmc_context_set_option(s->ctx, "engine", ENGINES[i % 3]));
        gmc_model *model = model_of(s->ctx, &w);
        assert_ok(s->ctx, gmc_check_conditions(model, s->logic));
        for (int k = 0; k < FORMULAS_PER_MODEL; k++) {
            phrase *f = random_formula(s->book, &w, &s->seed, 1 + k % DEPTH);
            compare(s, &w, model, f);
            phrase_free(f);
        }
        gmc_model_unref(model);
    }
}

static bool has_countermodel(study *s, const char *formula, int tries) {
    bool holds = true;
    for (int i = 0; i < tries && holds; i++) {
        world w;
        s->book->draw(&w, &s->seed);
        assert_ok(s->ctx, gmc_context_set_option(s->ctx, "engine", ENGINES[i % 3]));
        gmc_model *model = model_of(s->ctx, &w);
        holds = library_verdict(model, s->logic, formula);
        gmc_model_unref(model);
    }
    return !holds;
}

static void laws_hold_and_fallacies_fail(study *s) {
    assert_true(s->book->valid[0] && s->book->invalid[0]);
    for (const char *const *law = s->book->valid; *law; law++)
        if (has_countermodel(s, *law, MODELS_FOR_LAWS))
            fail_msg("%s should be valid", *law);
    for (const char *const *fallacy = s->book->invalid; *fallacy; fallacy++)
        if (!has_countermodel(s, *fallacy, MOST_TRIES))
            fail_msg("%s should have a countermodel", *fallacy);
}

static void follows_its_textbook(void **state) {
    study s = {.book = *state, .seed = 1};
    assert_int_equal(gmc_context_new(&s.ctx), GMC_OK);
    s.logic = logic_named(s.ctx, s.book->logic);
    clauses_agree_in_any_order_of_conjuncts(&s);
    laws_hold_and_fallacies_fail(&s);
    gmc_logic_unref(s.logic);
    gmc_context_unref(s.ctx);
}

/* The arguments are the names of logics. */
int main(int count, char **arguments) {
    int failures = count < 2;
    for (int i = 1; i < count; i++) {
        const struct CMUnitTest test[] = {{arguments[i], follows_its_textbook,
                                           .initial_state = (void *)textbook_of(arguments[i])}};
        failures += !test->initial_state || cmocka_run_group_tests(test, NULL, NULL);
    }
    return failures != 0;
}
