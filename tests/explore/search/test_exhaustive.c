/* Seeded formulas over every construct of the core. The search must miss nothing that listing all
 * small models, or all valuations of a frame, finds. BDDs and gates must agree on larger ones. */
#include "searches.h"

enum { FORMULAS = 300, TEXT_SIZE = 4096 };

static const char LOGIC[] =
    "logic everything extends mu\n"
    "two(r: rel, a) := atleast(2, r, a)\n"
    "loops(r: rel, a) := here i. FP[r]{a, FP[r]{i}}\n"
    "returns(r: rel, a) := here i. !FP[r]{here j. !FP[r]{BK{i, j}, a}}\n"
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
                                                "returns(@, #)",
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
            end = write_form(end, seed, FORMULA_FORMS[random_below(seed, depth > 0 ? 19 : 2)],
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

/* It releases `model`. */
static bool holds_in(gmc_model *model, gmc_formula *formula) {
    bool holds = verdict_at(model, formula, NULL);
    gmc_model_unref(model);
    return holds;
}

static bool fails_at_size(gmc_context *ctx, gmc_formula *formula, uint32_t size) {
    for (uint32_t code = 0; code < 1U << (size + size * size); code++)
        if (!holds_in(small_model(ctx, size, code), formula))
            return true;
    return false;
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

enum { FRAME_SIZE = 5 };

/* A JSON model without its closing brace. */
static void write_frame(char *end, uint64_t *seed, bool is_serial) {
    static const char *const CLOSURES[] = {"", "", "\"transitive\"", "\"symmetric\", \"reflexive\"",
                                           "\"reflexive\", \"transitive\""};
    static const char *const ELEMENTS[] = {"\"states\": 5", "\"states\": 4, \"auxiliary\": [4]"};
    end += sprintf(end, "{%s, \"relations\": {\"r\": {",
                   ELEMENTS[!is_serial && random_below(seed, 4) == 0]);
    if (random_below(seed, 6) == 0) {
        (void)sprintf(end, "\"classes\": [[0, 3], [1, 2, 4]]}}");
        return;
    }
    end += sprintf(end, "\"pairs\": [[0, 1]");
    for (uint32_t x = 1; is_serial && x < FRAME_SIZE; x++)
        end += sprintf(end, ", [%u, %u]", x, random_below(seed, FRAME_SIZE));
    for (uint32_t count = random_below(seed, is_serial ? 3 : 10); count--;)
        end += sprintf(end, ", [%u, %u]", random_below(seed, FRAME_SIZE),
                       random_below(seed, FRAME_SIZE));
    (void)sprintf(end, "], \"close\": [%s]}}", CLOSURES[random_below(seed, 5)]);
}

/* Bit x of `valuation` says whether p holds at x. */
static gmc_model *valued_frame(gmc_context *ctx, const char *frame, uint32_t valuation) {
    char json[2 * TEXT_SIZE], *end = json + sprintf(json, "%s, \"letters\": {\"p\": [", frame);
    for (uint32_t x = 0; x < FRAME_SIZE; x++)
        if (valuation >> x & 1)
            end += sprintf(end, end[-1] == '[' ? "%u" : ", %u", x);
    (void)sprintf(end, "]}}");
    return model_of(ctx, json);
}

/* Says whether it is valid, as gates, BDDs and a check of each valuation must agree. */
static bool decide_thrice(gmc_context *ctx, const char *frame, const char *logic, const char *text,
                          bool has_gates) {
    gmc_formula *formula = formula_in(ctx, logic, text);
    bool is_valid = true;
    for (uint32_t valuation = 0; is_valid && valuation < 1 << FRAME_SIZE; valuation++)
        is_valid = holds_in(valued_frame(ctx, frame, valuation), formula);
    gmc_model *model = valued_frame(ctx, frame, 0);
    for (int uses_gates = has_gates; uses_gates >= 0; uses_gates--)
        if (search_finds_none(model, formula, uses_gates) != is_valid)
            fail_msg("%s on %s: %s err", text, frame, uses_gates ? "gates" : "BDDs");
    gmc_model_unref(model);
    gmc_formula_unref(formula);
    return is_valid;
}

static void validity_agrees_with_listing_the_valuations(void **state) {
    /* The later ones are valid, or nearly so, by induction. */
    static const char *const FORMS[] = {"# | # | #",
                                        "# | # | #",
                                        "p & [@*](p -> <r>p) -> # | nu X. p & <r>X",
                                        "(mu X. p | # & <@>X) -> # | <@*>p",
                                        "(mu X. p | # & [r]X) -> mu X. p | # | [@]X",
                                        "(nu X. # & <r>(# & X)) -> # | nu X. <@>X"};
    size_t tally[2] = {0};
    for (uint64_t i = 1; i <= 6 * FORMULAS; i++) {
        char text[TEXT_SIZE], frame[TEXT_SIZE];
        uint64_t seed = i;
        *write_form(text, &seed, FORMS[i % 6], i % 6 < 2 ? 2 : 1) = 0;
        write_frame(frame, &seed, false);
        tally[decide_thrice(*state, frame, LOGIC, text, true)]++;
    }
    assert_true(tally[false] > FORMULAS && tally[true] > FORMULAS);
}

static void so_does_validity_on_paths(void **state) {
    static const char *const PARTS[] = {"p",    "~p",    "X p",    "X X ~p",   "F p",   "G p",
                                        "F ~p", "G F p", "F G ~p", "p U X ~p", "X Y p", "F H ~p"};
    size_t tally[2] = {0};
    for (uint64_t i = 1; i <= FORMULAS; i++) {
        char text[TEXT_SIZE], frame[TEXT_SIZE], *end = text;
        uint64_t seed = i;
        for (int k = 0; k < 3; k++)
            end += sprintf(end, k ? " | (%s)" : "(%s)", PARTS[random_below(&seed, 12)]);
        write_frame(frame, &seed, true);
        tally[decide_thrice(*state, frame, "ltl", text, false)]++;
    }
    assert_true(tally[false] > FORMULAS / 10 && tally[true] > FORMULAS / 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {CONTEXT_TEST(searches_agree_with_listing_and_each_other),
                                       CONTEXT_TEST(validity_agrees_with_listing_the_valuations),
                                       CONTEXT_TEST(so_does_validity_on_paths)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
