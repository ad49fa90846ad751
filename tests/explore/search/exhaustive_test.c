/* Seeded formulas over every construct of the core. The search must miss nothing that listing all
 * small models finds, and BDDs and gates must agree on larger ones and on given frames. */
#include "searches.h"

enum { FORMULAS = 300, TEXT_SIZE = 4096 };

static const char LOGIC[] =
    "logic everything extends mu\n"
    "two(r: rel, a) := atleast(2, r, a)\n"
    "loops(r: rel, a) := here i. FP[r]{a, FP[r]{i}}\n"
    "inside(a, b) := within(a) {b}\n"
    "triangle(r: rel, a) := page(x) { x -[r]-> y, y -[r]-> z, x -[r]-> z, z: a, x != y }\n"
    "confluent(r: rel, a) := page(x) { no { x -[r]-> y, x -[r]-> z,\n"
    "    no { y -[r]-> w, z -[r]-> w, w: a } } }\n"
    "missing(r: rel): rel := !r\n";

/* In a form, # is a formula and @ a relation. */
static char *write_form(char *end, uint64_t *seed, const char *form, int depth) {
    static const char *const FORMULA_FORMS[] = {"p",
                                                "~p",
                                                "(# & #)",
                                                "(# | #)",
                                                "(# <-> #)",
                                                "~#",
                                                "<@>#",
                                                "[@]#",
                                                "D #",
                                                "two(@, #)",
                                                "loops(@, #)",
                                                "inside(#, #)",
                                                "triangle(@, #)",
                                                "confluent(@, #)",
                                                "(mu X. # | <@>X)",
                                                "(nu X. # & <@>X)",
                                                "(mu X. # | # & [@]X)",
                                                "(nu X. mu Y. <@>(# & X | Y))"};
    static const char *const RELATION_FORMS[] = {"r",       "r^",       "(@ ; @)",    "(@ + @)",
                                                 "(@ & @)", "(@* & @)", "missing(@)", "(#)?"};
    for (; *form; form++) {
        if (*form == '#')
            end = write_form(end, seed, FORMULA_FORMS[random_below(seed, depth > 0 ? 18 : 2)],
                             depth - 1);
        else if (*form == '@')
            end = write_form(end, seed, RELATION_FORMS[random_below(seed, depth > 0 ? 8 : 2)],
                             depth - 2);
        else
            *end++ = *form;
    }
    return end;
}

/* The low bits of `code` are the letter, and the others the edges. */
static gmc_model *small_model(gmc_context *ctx, uint32_t size, uint32_t code) {
    gmc_model_builder *builder;
    gmc_model *model;
    assert_ok(ctx, gmc_model_builder_new(ctx, &builder));
    assert_ok(ctx, gmc_model_builder_add_states(builder, NULL, size));
    for (uint32_t x = 0; x < size; x++, code /= 2)
        assert_ok(ctx, gmc_model_builder_add_letter(builder, "p", &x, code & 1));
    for (uint32_t cell = 0; cell < size * size; cell++, code /= 2)
        assert_ok(ctx, gmc_model_builder_add_pairs(
                           builder, "r", (uint32_t[]){cell / size, cell % size}, code & 1));
    assert_ok(ctx, gmc_model_builder_finish(builder, &model));
    gmc_model_builder_unref(builder);
    return model;
}

static bool fails_at_size(gmc_context *ctx, gmc_formula *formula, uint32_t size) {
    bool holds = true;
    for (uint32_t code = 0; holds && code < 1U << (size + size * size); code++) {
        gmc_model *model = small_model(ctx, size, code);
        gmc_result *result;
        assert_ok(ctx, gmc_check(model, formula, NULL, &result));
        holds = gmc_result_holds(result);
        gmc_result_unref(result);
        gmc_model_unref(model);
    }
    return !holds;
}

static void searches_agree_with_listing_and_each_other(void **state) {
    gmc_context *ctx = *state;
    size_t tally[4] = {0};
    for (uint64_t i = 1; i <= FORMULAS; i++) {
        char text[TEXT_SIZE];
        uint64_t seed = i;
        *write_form(text, &seed, i % 2 ? "# | # | ~two(square, true)" : "# | # | # | [r]false", 2) =
            0;
        gmc_formula *formula = formula_in(ctx, LOGIC, text);
        prefer_gates(ctx, true);
        size_t by_gates = refuting_size(ctx, formula, 3);
        prefer_gates(ctx, false);
        assert_ok(ctx, gmc_context_set_option(ctx, "engine", "bdd"));
        size_t by_bdds = refuting_size(ctx, formula, 3);
        assert_ok(ctx, gmc_context_set_option(ctx, "engine", "auto"));
        size_t listed = fails_at_size(ctx, formula, 1) ? 1 : fails_at_size(ctx, formula, 2) ? 2 : 0;
        if (by_gates != by_bdds || listed != by_bdds % 3)
            fail_msg("%s: gates %zu, BDDs %zu, listing %zu", text, by_gates, by_bdds, listed);
        tally[by_bdds]++;
        gmc_formula_unref(formula);
    }
    for (size_t size = 0; size < 4; size++)
        assert_true(tally[size] > 0);
}

static gmc_model *random_frame(gmc_context *ctx, uint64_t *seed) {
    static const char *const CLOSURES[] = {"", "", "\"transitive\"", "\"symmetric\", \"reflexive\"",
                                           "\"reflexive\", \"transitive\""};
    static const char *const ELEMENTS[] = {"\"states\": 5", "\"states\": 4, \"auxiliary\": [4]"};
    char json[TEXT_SIZE], *end = json;
    end += sprintf(end, "{%s, \"relations\": {\"r\": {", ELEMENTS[random_below(seed, 4) == 0]);
    if (random_below(seed, 6) == 0) {
        (void)sprintf(end, "\"classes\": [[0, 3], [1, 2, 4]]}}}");
        return model_of(ctx, json);
    }
    end += sprintf(end, "\"pairs\": [[0, 1]");
    for (uint32_t count = random_below(seed, 10); count--;)
        end += sprintf(end, ", [%u, %u]", random_below(seed, 5), random_below(seed, 5));
    (void)sprintf(end, "], \"close\": [%s]}}}", CLOSURES[random_below(seed, 5)]);
    return model_of(ctx, json);
}

static void gates_agree_with_bdds_on_frames(void **state) {
    gmc_context *ctx = *state;
    size_t tally[2] = {0};
    for (uint64_t i = 1; i <= 5 * FORMULAS; i++) {
        char text[TEXT_SIZE];
        uint64_t seed = i;
        *write_form(text, &seed, "# | # | #", 2) = 0;
        gmc_formula *formula = formula_in(ctx, LOGIC, text);
        gmc_model *frame = random_frame(ctx, &seed);
        bool by_gates = search_finds_none(frame, formula, true);
        if (by_gates != search_finds_none(frame, formula, false))
            fail_msg("%s, from seed %zu: gates say %d", text, (size_t)i, by_gates);
        tally[by_gates]++;
        gmc_model_unref(frame);
        gmc_formula_unref(formula);
    }
    assert_true(tally[false] > FORMULAS && tally[true] > FORMULAS);
}

int main(void) {
    const struct CMUnitTest tests[] = {CONTEXT_TEST(searches_agree_with_listing_and_each_other),
                                       CONTEXT_TEST(gates_agree_with_bdds_on_frames)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
