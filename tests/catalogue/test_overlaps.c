/* Logics that can say the same thing agree on it. */
#include "textbook/textbook.h"

enum { MODELS = 90 };

/* The letters are random sets, so each pair stands for all its instances. */
typedef struct translation {
    const char *logic, *formula, *other_logic, *other_formula;
} translation;

static const translation TRANSLATIONS[] = {
    {"ctl", "AX p & EX q", "mu", "[]p & <>q"},
    {"ctl", "EF p", "mu", "mu X. p | <>X"},
    {"ctl", "AF p", "mu", "mu X. p | []X"},
    {"ctl", "EG p", "mu", "nu X. p & <>X"},
    {"ctl", "AG p", "mu", "nu X. p & []X"},
    {"ctl", "E[p U q]", "mu", "mu X. q | p & <>X"},
    {"ctl", "A[p U q]", "mu", "mu X. q | p & []X"},
    {"ctl", "E[p R q]", "mu", "nu X. q & (p | <>X)"},
    {"ctl", "A[p R q]", "mu", "nu X. q & (p | []X)"},
    {"ctl", "AG(p -> AF q)", "mu", "nu X. (p -> mu Y. q | []Y) & []X"},
    {"pdl", "<r*>p", "mu", "mu X. p | <r>X"},
    {"pdl", "[(r + s^)*]p", "mu", "nu X. p & [r]X & [s^]X"},
    {"pdl", "<(p?; r)*; s*>q", "mu", "mu X. (mu Y. q | <s>Y) | p & <r>X"},
    {"s5", "C{a,b} p", "mu", "nu X. [a](p & X) & [b](p & X)"},
    {"ipc", "(p -> q) | ~p", "s4", "[](p -> q) | []~p"},
    {"hybrid", "down x. E(p & ~x)", "km", "D p"},
    {"graded", ">=2 r.p", "hybrid", "down x. <r>(p & down y. @x <r>(p & ~y))"},
    {"tense", "p U q", "hybrid", "down x. <before>(q & down y. @x [before](<before>y -> p))"},
    {"atl", "<<>>(p U q)", "mu", "mu X. q | p & [move; outcome]X"},
    {"atl", "<<a,b,c>>G p", "mu", "nu X. p & <move; outcome>X"},
};

static gmc_model *with_engine(gmc_context *ctx, const world *w, int round) {
    assert_ok(ctx, gmc_context_set_option(ctx, "engine", ENGINES[round % 3]));
    return model_of(ctx, w);
}

static void compare_translation(gmc_context *ctx, const translation *t) {
    gmc_logic *logic = logic_named(ctx, t->logic);
    gmc_logic *other = logic_named(ctx, t->other_logic);
    uint64_t seed = 2;
    for (int round = 0; round < MODELS; round++) {
        world w;
        textbook_of(t->logic)->draw(&w, &seed);
        /* Other logics do not take the closure that tense does. */
        if (strcmp(t->logic, "tense") == 0)
            set_pairs(&w, w.relations[0].written, GMC_CLOSE_TRANSITIVE);
        gmc_model *model = with_engine(ctx, &w, round);
        if (library_extension(model, logic, t->formula) !=
            library_extension(model, other, t->other_formula))
            fail_msg("%s and %s differ on %s", t->formula, t->other_formula, world_json(&w));
        gmc_model_unref(model);
    }
    gmc_logic_unref(other);
    gmc_logic_unref(logic);
}

static void translations_agree(void **state) {
    for (size_t i = 0; i < sizeof TRANSLATIONS / sizeof *TRANSLATIONS; i++)
        compare_translation(*state, &TRANSLATIONS[i]);
}

/* Formulas with `<>` and `[]` are left out, since in km these also follow `le`. */
static void jm_is_km_when_le_is_the_identity(void **state) {
    gmc_logic *jm = logic_named(*state, "jm");
    gmc_logic *km = logic_named(*state, "km");
    const connective named_modalities[] = {MODAL[0], MODAL[1], {.spellings = {NULL}}};
    const textbook book = {.connectives = {LATTICE, BOOLEAN, named_modalities}};
    uint64_t seed = 3;
    for (int round = 0; round < 4 * MODELS; round++) {
        world w;
        draw_kripke_model(&w, &seed);
        *add_relation(&w, "le") = closed(&w, (graph){{0}}, GMC_CLOSE_REFLEXIVE);
        gmc_model *model = with_engine(*state, &w, round);
        phrase *f = random_formula(&book, &w, &seed, 4);
        char *text = phrase_text(&w, f, false);
        assert_int_equal(library_extension(model, jm, text), library_extension(model, km, text));
        free(text);
        phrase_free(f);
        gmc_model_unref(model);
    }
    gmc_logic_unref(km);
    gmc_logic_unref(jm);
}

static mask page_extension(gmc_model *model, const char *const arcs[5]) {
    gmc_context *ctx = gmc_model_context(model);
    char text[256];
    snprintf(text, sizeof text, "page(x) { %s, %s, %s, %s, %s, no { z -[r]-> u, u -[s]-> x } }",
             arcs[0], arcs[1], arcs[2], arcs[3], arcs[4]);
    gmc_expr *page = NULL;
    gmc_set *states = NULL;
    assert_ok(ctx, gmc_expr_parse(ctx, text, &page));
    assert_ok(ctx, gmc_evaluate_expr(model, page, &states));
    mask members = mask_of(states);
    gmc_set_unref(states);
    gmc_expr_unref(page);
    return members;
}

static void the_order_of_arcs_changes_nothing(void **state) {
    const char *arcs[] = {"x -[r]-> y", "y -[s*]-> z", "x -[s]-> z", "y: p", "x != z"};
    uint64_t seed = 4;
    int inhabited = 0;
    for (int round = 0; round < 4 * MODELS; round++) {
        world w;
        draw_kripke_model(&w, &seed);
        gmc_model *model = with_engine(*state, &w, round);
        mask before = page_extension(model, arcs);
        for (int i = 4; i > 0; i--) {
            const char **other = &arcs[pick(&seed, i + 1)];
            const char *kept = arcs[i];
            arcs[i] = *other;
            *other = kept;
        }
        assert_int_equal(page_extension(model, arcs), before);
        inhabited += before != 0;
        gmc_model_unref(model);
    }
    assert_true(inhabited > 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(translations_agree),
        CONTEXT_TEST(jm_is_km_when_le_is_the_identity),
        CONTEXT_TEST(the_order_of_arcs_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
