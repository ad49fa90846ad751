/* gmc_valid(): the classical correspondences, and what is kept of a frame. */
#include "searches.h"

/* Bit x * size + y says whether x sees y. */
typedef struct frame {
    uint32_t size, edges;
} frame;

static bool sees(frame f, uint32_t x, uint32_t y) {
    return f.edges >> (x * f.size + y) & 1;
}

static bool is_reflexive(frame f, uint32_t x, uint32_t y, uint32_t z) {
    return x != y || y != z || sees(f, x, x);
}

static bool is_transitive(frame f, uint32_t x, uint32_t y, uint32_t z) {
    return !sees(f, x, y) || !sees(f, y, z) || sees(f, x, z);
}

static bool is_symmetric(frame f, uint32_t x, uint32_t y, uint32_t z) {
    return y != z || !sees(f, x, y) || sees(f, y, x);
}

static bool is_euclidean(frame f, uint32_t x, uint32_t y, uint32_t z) {
    return !sees(f, x, y) || !sees(f, x, z) || sees(f, y, z);
}

static bool is_strict_order(frame f, uint32_t x, uint32_t y, uint32_t z) {
    return !sees(f, x, x) && is_transitive(f, x, y, z);
}

static gmc_model *frame_model(gmc_context *ctx, frame f) {
    gmc_model_builder *builder;
    gmc_model *model;
    uint32_t pairs[18];
    size_t count = 0;
    for (uint32_t cell = 0; cell < f.size * f.size; cell++) {
        pairs[2 * count] = cell / f.size;
        pairs[2 * count + 1] = cell % f.size;
        count += f.edges >> cell & 1;
    }
    assert_ok(ctx, gmc_model_builder_new(ctx, &builder));
    assert_ok(ctx, gmc_model_builder_add_states(builder, NULL, f.size));
    assert_ok(ctx, gmc_model_builder_add_pairs(builder, "r", pairs, count));
    assert_ok(ctx, gmc_model_builder_finish(builder, &model));
    gmc_model_builder_unref(builder);
    return model;
}

/* By gates and by BDDs. It releases `model`. */
static bool is_valid_on(gmc_model *model, gmc_formula *formula) {
    bool is_valid = search_finds_none(model, formula, true);
    assert_int_equal(search_finds_none(model, formula, false), is_valid);
    gmc_model_unref(model);
    return is_valid;
}

static void axioms_correspond_to_their_properties(void **state) {
    static const struct {
        const char *axiom;
        bool (*property)(frame f, uint32_t x, uint32_t y, uint32_t z);
    } PAIRS[] = {{"[r]p -> p", is_reflexive},
                 {"[r]p -> [r][r]p", is_transitive},
                 {"p -> [r]<r>p", is_symmetric},
                 {"<r>p -> [r]<r>p", is_euclidean},
                 {"[r]([r]p -> p) -> [r]p", is_strict_order}};
    for (size_t i = 0; i < sizeof PAIRS / sizeof *PAIRS; i++) {
        gmc_formula *axiom = formula_in(*state, "km", PAIRS[i].axiom);
        for (uint32_t n = 1; n <= 3; n++) {
            for (frame f = {n, 0}; f.edges < 1U << n * n; f.edges++) {
                bool has_property = true;
                for (uint32_t k = 0; k < n * n * n; k++)
                    has_property &= PAIRS[i].property(f, k % n, k / n % n, k / n / n);
                assert_int_equal(is_valid_on(frame_model(*state, f), axiom), has_property);
            }
        }
        gmc_formula_unref(axiom);
    }
}

static bool is_valid(gmc_context *ctx, const char *json, const char *logic, const char *text) {
    gmc_formula *formula = formula_in(ctx, logic, text);
    bool verdict = is_valid_on(model_of(ctx, json), formula);
    gmc_formula_unref(formula);
    return verdict;
}

#define ORDER(pairs)                                                                               \
    "{\"states\": 3, \"relations\": {\"le\": {\"pairs\": " pairs                                   \
    ", \"close\": [\"reflexive\", \"transitive\"]}}}"

static void valuations_meet_the_conditions(void **state) {
    assert_true(is_valid(*state, ORDER("[[0, 1], [1, 2]]"), "jm", "(p -> q) | (q -> p)"));
    assert_false(is_valid(*state, ORDER("[[0, 1], [0, 2]]"), "jm", "(p -> q) | (q -> p)"));
    assert_true(is_valid(*state, ORDER("[[0, 1]]"), "jm", "p -> (q -> p)"));
    static const char LOOPLESS[] = "{\"states\": 2, \"relations\": {\"r\": [[0, 1], [1, 0]]}}";
    assert_true(is_valid(*state, LOOPLESS, "hybrid", "@i ~<r>i"));
    assert_false(is_valid(*state, LOOPLESS, "hybrid", "@i ~<r><r>i"));
    assert_true(is_valid(*state, LOOPLESS, "ltl", "G(p <-> X X p)"));
    assert_false(is_valid(*state, LOOPLESS, "ltl", "F p -> F G p"));
}

static void only_the_frame_counts(void **state) {
    static const char MODEL[] =
        "{\"states\": [\"u\", \"v\", \"w\"], \"initial\": [\"u\"], \"letters\": {\"p\": []},"
        " \"relations\": {\"a\": {\"classes\": [[\"v\", \"w\"]]}}}";
    assert_true(is_valid(*state, MODEL, "s5", "~K{a}p -> K{a}~K{a}p"));
    assert_false(is_valid(*state, MODEL, "s5", "p -> K{a}p"));
    assert_true(is_valid(*state, "des (0, 1, 1)\n(0, \"a(1, 2)\", 0)", "mu", "p -> <\"a(1,2)\">p"));
    assert_true(is_valid(*state, "VARS 1, 2 LAW Top OBS a: 1", "pal", "K{a}p -> p"));
}

static void declared_letters_belong_to_the_frame(void **state) {
    static const char LOGIC[] = "logic based extends km\nletter base\ndesignated base\n";
    static const char MODEL[] =
        "{\"states\": 2, \"letters\": {\"base\": [1]}, \"relations\": {\"r\": [[1, 1]]}}";
    assert_true(is_valid(*state, MODEL, LOGIC, "[r]p -> p"));
    assert_false(is_valid(*state, MODEL, LOGIC, "[r]p"));
    assert_false(is_valid(*state, MODEL, "km", "[r]p -> p"));
}

static void frames_keep_their_closures_and_tuples(void **state) {
    static const char PATH[] = "{\"states\": 3, \"relations\": {"
                               "\"r\": {\"pairs\": [[0, 1], [1, 2]], \"close\": [\"symmetric\"]},"
                               "\"s\": {\"pairs\": [[0, 1], [1, 2]], \"close\": [\"transitive\"]},"
                               "\"T\": [[0, 1, 2], [0, 2, 1]]}}";
    static const char FUSION[] = "logic fusion extends km\nrelation T/3\n"
                                 "f(a, b) := page(x) { T(x, y, z), y: a, z: b }";
    assert_true(is_valid(*state, PATH, "km", "(p -> [r]<r>p) & ([s]p -> [s][s]p)"));
    assert_false(is_valid(*state, PATH, "km", "[r]p -> [r][r]p"));
    assert_false(is_valid(*state, PATH, "km", "[s]p -> p"));
    assert_true(is_valid(*state, PATH, FUSION, "f(p, q) -> f(q, p)"));
    assert_false(is_valid(*state, PATH, FUSION, "f(p, q) -> f(p, p)"));
}

typedef enum layout { STRICT_ORDER, PARTIAL_ORDER, TANGLE, HUB, CLASSES } layout;

/* A chain, two random successors for each state, or one state that sees all. */
static gmc_model *large_frame(gmc_context *ctx, layout kind) {
    enum { SIZE = 600 };
    static const char *const CLOSURES[] = {"\"transitive\"", "\"reflexive\", \"transitive\"", "",
                                           "\"reflexive\", \"symmetric\""};
    static char json[40 * SIZE];
    uint64_t seed = 1;
    char *end = json + sprintf(json, "{\"states\": %d, \"relations\": {\"r\": {\"%s\": [[0, 1]",
                               SIZE, kind == CLASSES ? "classes" : "pairs");
    for (uint32_t x = 2; x < SIZE; x++) {
        if (kind == TANGLE)
            end += sprintf(end, ", [%u, %u]", x, random_below(&seed, SIZE));
        if (kind != CLASSES || x % 2)
            end += sprintf(end, ", [%u, %u]", kind == HUB ? 0 : x - 1, x);
    }
    (void)(kind == CLASSES ? sprintf(end, "]}}}")
                           : sprintf(end, "], \"close\": [%s]}}}", CLOSURES[kind]));
    return model_of(ctx, json);
}

static void large_frames_are_decided(void **state) {
    static const struct {
        const char *axiom, *verdicts; /* for each layout */
    } CASES[] = {{"[r](p -> q) -> ([r]p -> [r]q)", "+++++"},
                 {"[r]p -> p", "-+-++"},
                 {"[r]p -> [r][r]p", "++--+"},
                 {"p -> [r]<r>p", "---++"},
                 {"[r]([r]p -> p) -> [r]p", "+----"},
                 {"[r]([r](p -> [r]p) -> p) -> p", "-+---"},
                 {"p & [r*](p -> [r]p) -> [r*]p", "+++++"},
                 {"p & [r*](p -> <r>p) -> nu X. p & <r>X", "+++++"},
                 {"(mu X. q | p & <r>X) -> <r*>q", "+++++"},
                 {"(mu X. q | p & <r>X) -> q | <r>q", "++--+"},
                 {"<r*>p -> mu X. p | <r>true & [r]X", "-----"}};
    for (layout kind = STRICT_ORDER; kind <= CLASSES; kind++) {
        gmc_model *model = large_frame(*state, kind);
        for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
            gmc_formula *axiom = formula_in(*state, "mu", CASES[i].axiom);
            if (search_finds_none(model, axiom, false) != (CASES[i].verdicts[kind] == '+'))
                fail_msg("%s on layout %d", CASES[i].axiom, kind);
            gmc_formula_unref(axiom);
        }
        gmc_model_unref(model);
    }
}

static void paths_and_names_are_decided_on_a_large_frame(void **state) {
    static const struct {
        const char *logic, *formula;
        bool is_valid;
    } CASES[] = {{"ltl", "G(p -> X p) & p -> G p", true},
                 {"ltl", "G F p -> F G p", false},
                 {"ltl", "~(p & X ~q & F G q)", false},
                 {"hybrid", "down x. p -> [r]<r>(x & p)", true},
                 {"hybrid", "down x. p -> [r][r]<r>(x & p)", false}};
    gmc_model *model = large_frame(*state, HUB);
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        gmc_formula *formula = formula_in(*state, CASES[i].logic, CASES[i].formula);
        assert_int_equal(search_finds_none(model, formula, false), CASES[i].is_valid);
        gmc_formula_unref(formula);
    }
    gmc_model_unref(model);
}

static void expect_refusal(gmc_context *ctx, const char *json, const char *logic, const char *text,
                           gmc_status status, const char *report) {
    gmc_formula *formula = formula_in(ctx, logic, text);
    gmc_model *model = model_of(ctx, json);
    gmc_search *search;
    assert_error(ctx, gmc_valid(model, formula, &search), status, report);
    gmc_model_unref(model);
    gmc_formula_unref(formula);
}

static void unfit_frames_are_refused(void **state) {
    static const char BARE[] = "{\"states\": 1, \"relations\": {\"le\": []}}";
    expect_refusal(*state, BARE, "jm", "p", GMC_ERROR_CONDITION, "le is reflexive");
    expect_refusal(*state, BARE, "km", "<ly>p", GMC_ERROR_NAME, "did you mean 'le'");
    expect_refusal(*state, BARE, "relevance", "p", GMC_ERROR_NAME, "no letter 'normal'");
    expect_refusal(*state, BARE, "logic none extends km\ndesignated BK{}", "p", GMC_ERROR_INPUT,
                   "no state to judge");
    expect_refusal(*state, "{\"states\": 5000000}", "km", "p", GMC_ERROR_LIMIT, "unknown edges");
    expect_refusal(*state, "{\"states\": 4000000, \"relations\": {\"r\": [[0, 1]]}}", "km",
                   "<r><r><r><r><r><r>p", GMC_ERROR_LIMIT, "6 connectives");
}

int main(void) {
    const struct CMUnitTest tests[] = {CONTEXT_TEST(axioms_correspond_to_their_properties),
                                       CONTEXT_TEST(valuations_meet_the_conditions),
                                       CONTEXT_TEST(only_the_frame_counts),
                                       CONTEXT_TEST(declared_letters_belong_to_the_frame),
                                       CONTEXT_TEST(frames_keep_their_closures_and_tuples),
                                       CONTEXT_TEST(large_frames_are_decided),
                                       CONTEXT_TEST(paths_and_names_are_decided_on_a_large_frame),
                                       CONTEXT_TEST(unfit_frames_are_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
