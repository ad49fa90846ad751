/* Explanations of random neat expressions, as a logic that nobody has seen, against the oracle. */
#include "core/oracle.h"
#include "replay.h"
#include "support/checking.h"

enum { MUTATIONS = 6, MOST_REASONS = 3000 };

typedef struct umpire {
    referee base;
    world w;
    bitmask mentioned[LETTER_COUNT];
} umpire;

static bool has_step(referee *self, const char *relation, const char *from, const char *to) {
    const world *w = &((umpire *)self)->w;
    uint32_t source = element_index(self->model, from), target = element_index(self->model, to);
    for (size_t i = 0; i < INVENTED; i++) {
        char converse[16];
        (void)snprintf(converse, sizeof converse, "conv(%s)", RELATION_NAMES[i]);
        if (strcmp(relation, RELATION_NAMES[i]) == 0)
            return w->relations[i].rows[source] >> target & 1;
        if (strcmp(relation, converse) == 0)
            return w->relations[i].rows[target] >> source & 1;
    }
    /* A compound relation may have been shortened, or mention bound variables. */
    return strchr(relation, '(') || strstr(relation, "others") ||
           w->size > gmc_model_state_count(self->model) ||
           library_has_step(self, relation, from, to);
}

static bool is_true(referee *self, gmc_explanation *why, size_t reason, const char *state) {
    return oracle_set(&((umpire *)self)->w, gmc_explanation_expr(why, reason)) >>
               element_index(self->model, state) &
           1;
}

static void rests_on(referee *self, const char *letter, const char *state) {
    for (size_t i = 0; i < LETTER_COUNT; i++)
        if (strcmp(letter, LETTER_NAMES[i]) == 0)
            ((umpire *)self)->mentioned[i] |= (bitmask)1 << element_index(self->model, state);
}

static gmc_status give(void *user, gmc_logic *, gmc_expr *const *, size_t, gmc_expr **result) {
    *result = gmc_expr_ref(user);
    return GMC_OK;
}

static gmc_formula *formula_of(gmc_context *ctx, gmc_expr *e) {
    gmc_logic_builder *builder;
    gmc_logic *logic;
    gmc_formula *formula;
    assert_ok(ctx, gmc_logic_builder_new(ctx, "unseen", &builder));
    assert_ok(ctx, gmc_logic_builder_add_rule(builder, "it()", give, e, NULL));
    assert_ok(ctx, gmc_logic_builder_finish(builder, &logic));
    assert_ok(ctx, gmc_formula_parse(logic, "it()", &formula));
    gmc_logic_builder_unref(builder);
    gmc_logic_unref(logic);
    return formula;
}

static bool is_whole(const gmc_explanation *why) {
    for (size_t i = 0; i < gmc_explanation_size(why); i++)
        if (gmc_explanation_flags(why, i) & GMC_REASON_IS_CUT)
            return false;
    return true;
}

/* Whatever is done to the letters that it does not mention, the verdict stands. */
static void assert_enough(const umpire *u, gmc_expr *e, uint32_t state, bool holds,
                          uint64_t *seed) {
    for (int round = 0; round < MUTATIONS; round++) {
        world changed = u->w;
        for (size_t i = 0; i < LETTER_COUNT; i++)
            for (uint32_t element = 0; element < u->w.size; element++)
                if (!(u->mentioned[i] >> element & 1) && (round == 0 || random_below(seed, 2)))
                    changed.letters[i] ^= (bitmask)1 << element;
        if ((oracle_set(&changed, e) >> state & 1) != holds)
            fail_msg("the reasons at %u are not enough for %s", state, u->base.about);
    }
}

/* Returns whether the explanation could be tested for being enough. */
static bool explain_and_replay(umpire *u, gmc_expr *e, gmc_detail detail, uint64_t *seed) {
    gmc_model *model = u->base.model;
    gmc_context *ctx = gmc_model_context(model);
    uint32_t state = random_below(seed, (uint32_t)gmc_model_state_count(model));
    gmc_formula *formula = formula_of(ctx, e);
    gmc_set *at;
    gmc_explanation *why;
    assert_ok(ctx, gmc_set_new_indexed(model, &state, 1, &at));
    assert_ok(ctx, gmc_explain(model, formula, at, detail, &why));
    gmc_formula_unref(formula);
    gmc_set_unref(at);
    assert_ok(ctx, gmc_explanation_open(why, 0, MOST_REASONS));
    memset(u->mentioned, 0, sizeof u->mentioned);
    replay(&u->base, why);
    bool is_tested = is_whole(why) && mentions_all_it_needs(e);
    if (is_tested)
        assert_enough(u, e, state, gmc_explanation_holds(why), seed);
    gmc_explanation_unref(why);
    return is_tested;
}

static void replay_random(gmc_context *ctx, flavour kind, uint32_t max_size, int depth) {
    long cases = 400 * test_rounds(), tested = 0;
    for (long number = 0; number < cases; number++) {
        uint64_t seed = (uint64_t)number * 4 + kind;
        umpire u = {.base = {NULL, NULL, has_step, is_true, rests_on}};
        u.base.model = random_model(ctx, &seed, max_size, number % 2, &u.w);
        gmc_expr *e = random_expr(ctx, &seed, kind, depth);
        gmc_text *text;
        assert_ok(ctx, gmc_expr_print(e, &text));
        u.base.about = gmc_text_data(text);
        FOR_EACH_ENGINE (ctx)
            tested += explain_and_replay(&u, e, (gmc_detail)random_below(&seed, 2), &seed);
        gmc_text_unref(text);
        gmc_expr_unref(e);
        gmc_model_unref(u.base.model);
    }
    assert_true(tested > cases);
}

static void the_whole_core_replays(void **state) {
    replay_random(*state, WHOLE_CORE, 6, 4);
}

static void fixpoints_replay(void **state) {
    replay_random(*state, MOSTLY_FIXPOINTS, 10, 6);
}

static void drafts_replay(void **state) {
    replay_random(*state, MOSTLY_DRAFTS, 5, 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(the_whole_core_replays),
        CONTEXT_TEST(fixpoints_replay),
        CONTEXT_TEST(drafts_replay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
