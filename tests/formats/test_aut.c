#include "formats/models.h"

#include "base/vec.h"

static void reads_every_spelling(void **state) {
    static const char *const SPELLINGS[] = {
        "des (1,3,3)\n(0,'a',1)\n(1,'f(1, [2,3])',2)\n(1,'a',0)\n",
        "des(1, 3, 3)      \r\n(0, 'a', 1)\r\n(1, 'f(1, [2,3])', 2)\r\n(1, 'a', 0)",
        "\xef\xbb\xbf\n DES\t( 1 ,3, 3 )\r( 1 ,\ta , 0 ) \r\r(0,'a',1)\r(1,f(1, [2,3]),002)\r \r",
    };
    for (size_t i = 0; i < COUNT_OF(SPELLINGS); i++)
        assert_reads_as(*state, "m.AUT", SPELLINGS[i],
                        "{'states':3,'initial':[1],'letters':{},"
                        "'relations':{'a':[[0,1],[1,0]],'f(1, [2,3])':[[1,2]]}}");
    assert_reads_as(*state, "m.aut", "des (0,0,1)",
                    "{'states':1,'initial':[0],'letters':{},'relations':{}}");
    assert_reads_as(*state, "m.aut", "des (0,1,1)\n(0,'say 'é', x',0)",
                    "{'states':1,'initial':[0],'letters':{},"
                    "'relations':{'say \\'é\\', x':[[0,0]]}}");
}

static void labels_match_by_normal_form(void **state) {
    gmc_context *ctx = *state;
    gmc_model *model;
    assert_ok(ctx, parse_model(ctx, "m.aut",
                               "des (0,8,1)\n(0,'b(1, 2)',0)\n(0,'b(1,2)',0)\n(0,'z|a(y|x)',0)\n"
                               "(0,'G !1 2',0)\n(0,'G !12',0)\n(0,'z|a(x|y)',0)\n(0,'q||p',0)\n"
                               "(0,'p||q',0)\n",
                               &model));
    assert_string_equal(gmc_model_default_logic(model), "mu");
    assert_int_equal(gmc_model_relation_count(model), 7);
    assert_string_equal(gmc_model_relation_name(model, 0), "b(1, 2)");
    static const char *const NAMES[] = {" b ( 1,\t2 )", "a(y|x) | z", "G! 1   2", "G!12"};
    size_t relation;
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        assert_ok(ctx, gmc_model_find_relation(model, NAMES[i], &relation));
        assert_int_equal(relation, i);
    }
    assert_error(ctx, gmc_model_find_relation(model, "z", &relation), GMC_ERROR_NAME, "'z'");
    gmc_model_unref(model);
}

static void refuses_bad_files(void **state) {
    const gmc_status bad = GMC_ERROR_INPUT;
    const refusal cases[] = {
        {" \n", bad, 1, 1, "empty"},
        {"(0,a,0)", bad, 1, 1, "expected 'des'"},
        {"des", bad, 1, 4, "expected '('"},
        {"des (0,1)", bad, 1, 9, "two commas"},
        {"des (0,x,1)", bad, 1, 8, "number of transitions"},
        {"des (0,0,0)", bad, 1, 10, "at least one state"},
        {"des (2,0,2)", bad, 1, 6, "no state 2"},
        {"\ndes (0,2,2)\n(0,a,1)\n", bad, 2, 1, "gives 2 transitions but the file has 1"},
        {"des (0,1,2)\n(0,a,1)\n(0,a,1)\n", bad, 3, 1, "more transitions"},
        {"des (0,2,2)\r\n(0,a,1)\r\n\r\n(0,a,2)", bad, 4, 6, "no state 2"},
        {"des (0,2,2)\n(0,a,1)\n(4294967296,a,1)", bad, 3, 2, "no state 4294967296"},
        {"des (0,2,2)\n(0,a,1)\n(0,a,-1)", bad, 3, 6, "expected a state"},
        {"des (0,2,2)\n(0,a,1)\n(,a,1)", bad, 3, 2, "expected a state"},
        {"des (0,2,2)\n(0,a,1)\n(0,a,1", bad, 3, 7, "cut off"},
        {"des (0,1,2)\n(0,,1)", bad, 2, 4, "expected a label"},
        {"des (0,1,2)\n(0,'é,1)", bad, 2, 6, "ends the label"},
        {"des (0,1,2)\n(0,'caf\xe9',1)", bad, 2, 4, "UTF-8"},
        {"des (0 1/2 1,0,2)", GMC_ERROR_UNSUPPORTED, 1, 7, "probabilistic"},
        {"des (0,2,2)\n(0,a,1)\n(0,a,0 1/2 1)", GMC_ERROR_UNSUPPORTED, 3, 7, "probabilistic"},
        {"des (0,0,900000000)", GMC_ERROR_LIMIT, 1, 10, "in no transition"},
        {"des (0,99999999999999999999,1)", GMC_ERROR_LIMIT, 1, 8, "at most"},
        {"des (0,4000000000,1000000000)\n(999999999,a,0)", bad, 1, 1, "cut off"},
    };
    assert_ok(*state, gmc_context_set_option(*state, "max-memory", "2M"));
    assert_refusals(*state, "m.aut", cases, COUNT_OF(cases));
}

static void refuses_an_endless_line(void **state) {
    enum { SIZE = 5 << 20 };
    char *text = calloc(SIZE + 1, 1);
    memset(text, 'x', SIZE);
    assert_refusals(*state, "m.aut", &(refusal){text, GMC_ERROR_LIMIT, 1, 1, "longer than"}, 1);
    free(text);
}

typedef struct shape {
    uint32_t states, edges, labels;
    uint32_t sorted_edges; /* the first ones are ordered by source */
    const char *line_end;
} shape;

typedef struct edge {
    uint32_t from, label, to;
} edge;

static int compare_edges(const void *a, const void *b) {
    return memcmp(a, b, sizeof(edge));
}

static char *random_file(shape s, edge *edges, uint64_t *seed) {
    static const char *const FORMS[] = {"(%u,'a%u',%u)", "(%u, 'a%u', %u)", "(%u,a%u,%u)",
                                        "(%u,'a%u                               ',%u)",
                                        " ( %u , a%u , %u ) "};
    char *text = NULL;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    fprintf(out, "des (0,%u,%u)", s.edges, s.states);
    for (uint32_t i = 0; i < s.edges; i++) {
        edges[i] = (edge){i < s.sorted_edges ? (uint32_t)((uint64_t)i * s.states / s.edges)
                                             : random_below(seed, s.states),
                          i < s.labels ? i : random_below(seed, s.labels),
                          random_below(seed, s.states) >> random_below(seed, 24)};
        fputs(s.line_end, out);
        fprintf(out, FORMS[random_below(seed, COUNT_OF(FORMS))], edges[i].from, edges[i].label,
                edges[i].to);
    }
    fclose(out);
    return text;
}

static void random_files_keep_their_edges(void **state) {
    static const shape SHAPES[] = {
        {5, 30000, 3, 30000, "\r\n"},     {90000, 20000, 50, 20000, "\r"},
        {3000, 20000, 9, 9000, "\n"},     {700, 70000, 66000, 0, "\n"},
        {700, 70000, 66000, 70000, "\n"}, {10100000, 9000, 2, 9000, "\n"}};
    gmc_context *ctx = *state;
    uint64_t seed = 3;
    for (const shape *s = SHAPES; s < SHAPES + COUNT_OF(SHAPES); s++) {
        edge *expected = calloc(s->edges, sizeof *expected);
        edge *actual = calloc(s->edges, sizeof *actual);
        char *text = random_file(*s, expected, &seed);
        gmc_model *model;
        size_t written;
        assert_ok(ctx, parse_model(ctx, "m.aut", text, &model));
        assert_int_equal(gmc_model_relation_count(model), s->labels);
        assert_ok(ctx, gmc_model_edges(model, 0, &actual->from, s->edges, &written));
        assert_int_equal(written, s->edges);
        qsort(expected, s->edges, sizeof *expected, compare_edges);
        qsort(actual, s->edges, sizeof *actual, compare_edges);
        assert_memory_equal(actual, expected, s->edges * sizeof *actual);
        gmc_model_unref(model);

        text[strlen(text) - 2] = 'x';
        assert_error(ctx, parse_model(ctx, "m.aut", text, &model), GMC_ERROR_INPUT, "expected");
        assert_int_equal(gmc_error_line(ctx), s->edges + 1);
        free(text);
        free(expected);
        free(actual);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(reads_every_spelling),
        CONTEXT_TEST(labels_match_by_normal_form),
        CONTEXT_TEST(refuses_bad_files),
        CONTEXT_TEST(refuses_an_endless_line),
        CONTEXT_TEST(random_files_keep_their_edges),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
