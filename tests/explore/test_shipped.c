/* Explanations in every shipped logic that has a textbook, against its clauses. */
#include "replay.h"
#include "textbook/textbook.h"

enum { MODELS = 24, FORMULAS_PER_MODEL = 4, MUTATIONS = 4, MOST_REASONS = 100000 };

static const char *const FREE_LETTERS[] = {"p", "q"};

typedef struct umpire {
    referee base;
    world w;
    gmc_logic *logic;
    mask mentioned[2];
} umpire;

static bool has_step(referee *self, const char *name, const char *from, const char *to) {
    const world *w = &((umpire *)self)->w;
    int source = (int)element_index(self->model, from),
        target = (int)element_index(self->model, to);
    for (int i = 0; i < w->relation_count; i++) {
        char converse[32];
        (void)snprintf(converse, sizeof converse, "conv(%s)", w->relations[i].name);
        if (strcmp(name, w->relations[i].name) == 0)
            return has(w->relations[i].meant.from[source], target);
        if (strcmp(name, converse) == 0)
            return has(w->relations[i].meant.from[target], source);
    }
    return strstr(name, "test(") || strstr(name, "others") || source >= w->state_count ||
           target >= w->state_count || library_has_step(self, name, from, to);
}

/* The text is read back, so it must mean what the reason says. */
static bool is_true(referee *self, gmc_explanation *why, size_t reason, const char *state) {
    umpire *u = (umpire *)self;
    const char *text = gmc_explanation_text(why, reason);
    int element = (int)element_index(self->model, state);
    if (element >= u->w.state_count || strstr(text, "…"))
        return gmc_explanation_flags(why, reason) & GMC_REASON_HOLDS;
    if (gmc_explanation_kind(why, reason) == GMC_REASON_FORMULA)
        return has(library_extension(self->model, u->logic, text), element);
    gmc_set *states;
    assert_int_equal(gmc_evaluate_expr(self->model, gmc_explanation_expr(why, reason), &states),
                     GMC_OK);
    return set_has(states, state);
}

static void rests_on(referee *self, const char *name, const char *state) {
    for (size_t i = 0; i < 2; i++)
        if (strcmp(name, FREE_LETTERS[i]) == 0)
            ((umpire *)self)->mentioned[i] |= only((int)element_index(self->model, state));
}

/* The clauses of these logics agree with their tables only while letters persist. */
static bool constrains_letters(const gmc_logic *logic) {
    for (size_t i = 0; i < gmc_logic_condition_count(logic); i++)
        if (strstr(gmc_logic_condition_text(logic, i), "letter"))
            return true;
    return false;
}

static void assert_enough(const umpire *u, const phrase *f, int state, uint64_t *seed) {
    for (int round = 0; round < MUTATIONS; round++) {
        world changed = u->w;
        for (int i = 0; i < changed.letter_count; i++)
            for (size_t k = 0; k < 2; k++)
                if (strcmp(changed.letters[i].name, FREE_LETTERS[k]) == 0)
                    changed.letters[i].members ^= pick_subset(seed, u->w.domain & ~u->mentioned[k]);
        if (has(extension_of(&changed, f) ^ extension_of(&u->w, f), state))
            fail_msg("the reasons are not enough for %s on %s", u->base.about, world_json(&u->w));
    }
}

static void explain_and_replay(umpire *u, const phrase *f, uint64_t *seed) {
    gmc_model *model = u->base.model;
    gmc_context *ctx = gmc_model_context(model);
    char *text = phrase_text(&u->w, f, false);
    gmc_formula *formula;
    gmc_explanation *why;
    u->base.about = text;
    assert_ok(ctx, gmc_formula_parse(u->logic, text, &formula));
    assert_ok(ctx, gmc_explain(model, formula, NULL, (gmc_detail)(pick(seed, 4) == 0), &why));
    assert_ok(ctx, gmc_explanation_open(why, 0, MOST_REASONS));
    memset(u->mentioned, 0, sizeof u->mentioned);
    replay(&u->base, why);
    char *name = state_after(why, 0, 0);
    int state = (int)element_index(model, name);
    assert_int_equal(gmc_explanation_holds(why), has(extension_of(&u->w, f), state));
    assert_int_equal(gmc_explanation_holds(why), library_verdict(model, u->logic, text));
    if (mentions_all_it_needs(gmc_explanation_expr(why, 0)) && !constrains_letters(u->logic))
        assert_enough(u, f, state, seed);
    gmc_explanation_unref(why);
    gmc_formula_unref(formula);
    free(name);
    free(text);
}

static void every_logic_replays_on_every_engine(void **state) {
    gmc_context *ctx = *state;
    long models = MODELS * test_rounds();
    const textbook *book;
    for (size_t index = 0; (book = textbook_at(index)); index++) {
        uint64_t seed = index;
        umpire u = {{NULL, NULL, has_step, is_true, rests_on},
                    .logic = logic_named(ctx, book->logic)};
        for (long i = 0; i < models; i++) {
            book->draw(&u.w, &seed);
            assert_ok(ctx, gmc_context_set_option(ctx, "engine", ENGINES[i % 3]));
            u.base.model = model_of(ctx, &u.w);
            for (int depth = 1; depth <= FORMULAS_PER_MODEL; depth++) {
                phrase *f = random_formula(book, &u.w, &seed, depth);
                explain_and_replay(&u, f, &seed);
                phrase_free(f);
            }
            gmc_model_unref(u.base.model);
        }
        gmc_logic_unref(u.logic);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {CONTEXT_TEST(every_logic_replays_on_every_engine)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
