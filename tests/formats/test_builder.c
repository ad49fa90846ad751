#include "formats/models.h"

#include "base/call.h"
#include "model/listed/listed.h"

#define INDICES(...) ((const uint32_t[]){__VA_ARGS__})
#define NAMES(...) ((const char *const[]){__VA_ARGS__})

static gmc_model_builder *builder_with_states(gmc_context *ctx, size_t count) {
    gmc_model_builder *b;
    assert_ok(ctx, gmc_model_builder_new(ctx, &b));
    assert_ok(ctx, gmc_model_builder_add_states(b, NULL, count));
    return b;
}

static gmc_model *finish(gmc_context *ctx, gmc_model_builder *b) {
    gmc_model *model;
    assert_ok(ctx, gmc_model_builder_finish(b, &model));
    gmc_model_builder_unref(b);
    return model;
}

static gmc_model *build_sample(gmc_context *ctx) {
    gmc_model_builder *b = builder_with_states(ctx, 0);
    assert_ok(ctx, gmc_model_builder_add_states(b, NAMES("a", "b"), 2));
    assert_ok(ctx, gmc_model_builder_add_states(b, NULL, 1));
    assert_ok(ctx, gmc_model_builder_add_auxiliary(b, NAMES("n"), 1));
    assert_ok(ctx, gmc_model_builder_add_initial(b, INDICES(1), 1));
    assert_ok(ctx, gmc_model_builder_add_letter(b, "p", INDICES(3, 0, 3), 3));
    assert_ok(ctx, gmc_model_builder_add_letter(b, "q", NULL, 0));
    assert_ok(ctx, gmc_model_builder_add_pairs(b, "le", INDICES(1, 2), 1));
    assert_ok(ctx, gmc_model_builder_close(b, "le", GMC_CLOSE_REFLEXIVE | GMC_CLOSE_TRANSITIVE));
    assert_ok(ctx, gmc_model_builder_add_pairs(b, "le", INDICES(0, 1), 1));
    assert_ok(ctx, gmc_model_builder_add_tuples(b, "T", 3, INDICES(0, 1, 3), 1));
    assert_ok(ctx, gmc_model_builder_add_classes(b, "e", INDICES(2, 1, 0), INDICES(2, 1), 2));
    assert_ok(ctx, gmc_model_builder_add_tuples(b, "none", 0, NULL, 0));
    return finish(ctx, b);
}

static void builds_every_part(void **state) {
    assert_model_is(build_sample(*state),
                    "{'states':['a','b','2'],'auxiliary':['n'],'initial':['b'],"
                    "'letters':{'p':['n','a'],'q':[]},'relations':{"
                    "'le':{'pairs':[['a','b'],['b','2']],'close':['reflexive','transitive']},"
                    "'T':[['a','b','n']],'e':{'classes':[['b','2']]},'none':[]}}");
}

static void describes_itself(void **state) {
    gmc_context *ctx = *state;
    gmc_model *model = build_sample(ctx);
    assert_false(gmc_model_is_symbolic(model));
    assert_true(gmc_model_has_initial(model));
    assert_string_equal(gmc_model_default_logic(model), "km");
    assert_int_equal(gmc_model_state_count(model), 3);
    assert_int_equal(gmc_model_element_count(model), 4);
    assert_null(gmc_model_letter_name(model, 2));
    size_t index;
    assert_ok(ctx, gmc_model_find_letter(model, "q", &index));
    assert_int_equal(index, 1);
    assert_error(ctx, gmc_model_find_relation(model, "Le", &index), GMC_ERROR_NAME, "mean 'le'");
    assert_int_equal(gmc_model_relation_closure(model, 0), 5);
    assert_int_equal(gmc_model_relation_arity(model, 1), 3);
    assert_true(gmc_model_relation_is_classes(model, 2));
    assert_int_equal(gmc_model_relation_arity(model, 3), 0);

    gmc_text *text;
    assert_ok(ctx, gmc_model_element_names(model, INDICES(3, 1), 2, &text));
    assert_memory_equal(gmc_text_data(text), "n\0b", 4);
    gmc_text_unref(text);
    uint32_t items[6];
    size_t written;
    assert_ok(ctx, gmc_model_find_elements(model, NAMES("2", "n"), 2, items));
    assert_memory_equal(items, INDICES(2, 3), 2 * sizeof *items);
    assert_ok(ctx, gmc_model_letter_elements(model, 0, 1, items, 6, &written));
    assert_true(written == 1 && items[0] == 0);
    assert_ok(ctx, gmc_model_edges(model, 1, items, 2, &written));
    assert_int_equal(written, 1);
    assert_memory_equal(items, INDICES(1, 0, 2), 3 * sizeof *items);
    assert_ok(ctx, gmc_model_tuples(model, 1, 0, items, 2, &written));
    assert_int_equal(written, gmc_model_tuple_count(model, 1));
    assert_memory_equal(items, INDICES(0, 1, 3), 3 * sizeof *items);
    assert_ok(ctx, gmc_model_classes(model, 2, 0, items, 6, &written));
    assert_memory_equal(items, INDICES(0, 1, 1, 3), 4 * sizeof *items);
    assert_error(ctx, gmc_model_classes(model, 0, 0, items, 6, &written), GMC_ERROR_MISUSE, "'le'");
    assert_error(ctx, gmc_model_edges(model, 0, NULL, 1, &written), GMC_ERROR_MISUSE, "NULL");
    gmc_model_unref(model);
}

static void refusals_change_nothing(void **state) {
    gmc_context *ctx = *state;
    gmc_model_builder *b = builder_with_states(ctx, 2);
    const gmc_status bad = GMC_ERROR_INPUT;
    assert_ok(ctx, gmc_model_builder_add_pairs(b, "r", INDICES(0, 1), 1));
    assert_error(ctx, gmc_model_builder_add_states(b, NAMES("x", "1"), 2), bad, "called '1'");
    assert_error(ctx, gmc_model_builder_add_states(b, NAMES("x", "x"), 2), bad, "called 'x'");
    assert_error(ctx, gmc_model_builder_add_states(b, NAMES("\xff"), 1), bad, "UTF-8");
    assert_error(ctx, gmc_model_builder_add_states(b, NULL, SIZE_MAX), GMC_ERROR_LIMIT, "at most");
    assert_error(ctx, gmc_model_builder_add_letter(b, "p", INDICES(0, 2), 2), bad, "no element 2");
    assert_error(ctx, gmc_model_builder_add_pairs(b, "s", NULL, 1), GMC_ERROR_MISUSE, "NULL");
    assert_error(ctx, gmc_model_builder_add_tuples(b, "r", 1, INDICES(0), 1), bad, "arity 2");
    assert_error(ctx, gmc_model_builder_add_classes(b, "r", NULL, NULL, 0), bad, "either");
    assert_error(ctx, gmc_model_builder_close(b, "r", 8), GMC_ERROR_MISUSE, "closures");
    assert_error(ctx, gmc_model_builder_add_initial(b, NULL, 0), bad, "empty");
    assert_ok(ctx, gmc_model_builder_add_auxiliary(b, NULL, 1));
    assert_error(ctx, gmc_model_builder_add_initial(b, INDICES(2), 1), bad, "no state 2");
    assert_error(ctx, gmc_model_builder_add_states(b, NULL, 1), GMC_ERROR_MISUSE, "before");
    uint32_t index;
    assert_error(ctx, gmc_model_builder_find(b, NAMES("01"), 1, &index), GMC_ERROR_NAME, "0 to 1");
    assert_int_equal(gmc_model_builder_add_states(NULL, NULL, 1), GMC_ERROR_MISUSE);

    gmc_model *model;
    assert_ok(ctx, gmc_model_builder_finish(b, &model));
    assert_model_is(model, "{'states':2,'auxiliary':[2],'letters':{},'relations':{'r':[[0,1]]}}");
    assert_error(ctx, gmc_model_builder_finish(b, &model), bad, "at least one state");
    gmc_model_builder_unref(b);
}

static void equivalence_closure_becomes_classes(void **state) {
    enum { STATES = 40, PAIRS = 25 };
    gmc_context *ctx = *state;
    for (uint64_t round = 0, seed = 1; round < 50; round++) {
        uint32_t pairs[2 * PAIRS];
        uint32_t expected[STATES];
        for (size_t i = 0; i < COUNT_OF(pairs); i++)
            pairs[i] = random_below(&seed, STATES);
        for (uint32_t x = 0; x < STATES; x++)
            expected[x] = x;
        for (size_t step = 0; step < STATES * COUNT_OF(pairs); step++) {
            size_t i = step % COUNT_OF(pairs);
            if (expected[pairs[i]] > expected[pairs[i ^ 1]])
                expected[pairs[i]] = expected[pairs[i ^ 1]];
        }
        gmc_model_builder *b = builder_with_states(ctx, STATES);
        assert_ok(ctx, gmc_model_builder_add_pairs(b, "e", pairs, PAIRS));
        assert_ok(ctx, gmc_model_builder_close(b, "e", CLOSE_ALL));
        gmc_model *model = finish(ctx, b);
        assert_int_equal(gmc_model_edge_count(model), 0);
        assert_memory_equal(model->listed->relations[0].leaders, expected, sizeof expected);
        gmc_model_unref(model);
    }
}

static gmc_status index_both_ways(gmc_model *model) {
    BEGIN_CALL_ON(model);
    listed_backward(model);
    listed_sort_rows(model);
    return END_CALL();
}

enum { GRAPH_STATES = 60, GRAPH_RELATIONS = 3 };
typedef int edge_counts[GRAPH_STATES][GRAPH_STATES][GRAPH_RELATIONS];

static void assert_sorted_edges(const adjacency *a, bool is_backward, edge_counts expected) {
    static edge_counts actual;
    memset(actual, 0, sizeof actual);
    for (uint32_t x = 0; x < GRAPH_STATES; x++) {
        for (uint32_t i = a->offsets[x]; i < a->offsets[x + 1]; i++) {
            uint32_t y = a->targets[i];
            actual[is_backward ? y : x][is_backward ? x : y][adjacency_label(a, i)]++;
            if (i > a->offsets[x])
                assert_true(a->targets[i - 1] < y ||
                            (a->targets[i - 1] == y &&
                             (is_backward || adjacency_label(a, i - 1) <= adjacency_label(a, i))));
        }
    }
    assert_memory_equal(actual, expected, sizeof actual);
}

static void indexes_keep_every_edge(void **state) {
    gmc_context *ctx = *state;
    static edge_counts expected;
    for (uint64_t round = 0, seed = 2; round < 30; round++) {
        memset(expected, 0, sizeof expected);
        gmc_model_builder *b = builder_with_states(ctx, GRAPH_STATES);
        for (size_t edge = 0; edge < round * round * 5; edge++) {
            uint32_t x = random_below(&seed, 1 + random_below(&seed, GRAPH_STATES / 2)) * 2;
            uint32_t y = random_below(&seed, GRAPH_STATES);
            size_t r = edge % GRAPH_RELATIONS;
            assert_ok(ctx,
                      gmc_model_builder_add_pairs(b, NAMES("a", "b", "c")[r], INDICES(x, y), 1));
            expected[x][y][r]++;
        }
        gmc_model *model = finish(ctx, b);
        assert_ok(ctx, index_both_ways(model));
        assert_sorted_edges(&model->listed->forward, false, expected);
        assert_sorted_edges(&model->listed->backward, true, expected);
        gmc_model_unref(model);
    }
}

static void reverses_a_large_scattered_graph(void **state) {
    enum { STATES = 300007, EDGES = 550000 };
    gmc_context *ctx = *state;
    uint64_t seed = 4;
    gmc_model_builder *b = builder_with_states(ctx, STATES);
    uint32_t *pairs = calloc(EDGES, 2 * sizeof *pairs);
    for (size_t r = 0; r < 2; r++) {
        for (size_t i = 0; i < 2 * (size_t)EDGES; i++)
            pairs[i] = random_below(&seed, STATES);
        assert_ok(ctx, gmc_model_builder_add_pairs(b, r ? "s" : "r", pairs, EDGES));
    }
    free(pairs);
    gmc_model *model = finish(ctx, b);
    assert_ok(ctx, index_both_ways(model));
    const adjacency *forward = &model->listed->forward;
    const adjacency *backward = &model->listed->backward;
    uint32_t *seen = calloc(STATES, sizeof *seen);
    size_t wrong = 0;
    for (uint32_t x = 0; x < STATES; x++) {
        for (uint32_t i = forward->offsets[x]; i < forward->offsets[x + 1]; i++) {
            uint32_t y = forward->targets[i];
            uint32_t j = backward->offsets[y] + seen[y]++;
            wrong += j >= backward->offsets[y + 1] || backward->targets[j] != x ||
                     adjacency_label(backward, j) != adjacency_label(forward, i);
        }
    }
    assert_int_equal(wrong, 0);
    assert_int_equal(backward->offsets[STATES], 2 * EDGES);
    free(seen);
    gmc_model_unref(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(builds_every_part),       CONTEXT_TEST(describes_itself),
        CONTEXT_TEST(refusals_change_nothing), CONTEXT_TEST(equivalence_closure_becomes_classes),
        CONTEXT_TEST(indexes_keep_every_edge), CONTEXT_TEST(reverses_a_large_scattered_graph),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
