/* Seeded random files: the engines agree, and so do a query's two routes, as a formula of pal and
 * as a quoted letter, which is evaluated on all assignments. */
#include "support/support.h"

#include "base/buffer.h"
#include "base/context.h"

enum { FILES = 120, QUERIES = 4, VARIABLES = 5, AGENTS = 4 };

typedef struct writer {
    uint64_t seed;
    buffer text;
} writer;

static void write_form(writer *w, const char *form, int depth, bool is_law);

/* In a form, # is a formula, $ a Boolean one, . a variable, @ an agent, and * a sentence. */
static void write_formula(writer *w, int depth, bool is_law) {
    static const char *const FORMS[] = {
        "# & #", "(# | #)", "(# -> #)", "# iff #", "~#", "XOR (#, #, #)", "ONEOF (#, #, #)",
        "(Exists ., . #)",
        /* not for the law */
        "@ knows that #", "@ knows whether (#, #)", "(@, @) comknow whether #",
        "(@, @) distknow that #", "[! #] #", "<! #> #", "[?! #] #", "[@, @ ! #] #", "<@ ?! #> #",
        "<! AND (*, *, *, *, *, *, *, *, *, $)> #", "OR (*, *, *, *, *, *, *, *, * & *, #)"};
    uint32_t count = is_law ? 8 : sizeof FORMS / sizeof *FORMS;
    write_form(w, depth ? FORMS[random_below(&w->seed, count)] : ".", depth - 1, is_law);
}

static void write_form(writer *w, const char *form, int depth, bool is_law) {
    static const char *const SENTENCES[] = {"~@ knows whether ($)", "~@ knows that ($)",
                                            "@ knows whether ($)"};
    for (; *form; form++) {
        if (*form == '#' || *form == '$')
            write_formula(w, *form == '$' ? (int)random_below(&w->seed, 2) : depth,
                          is_law || *form == '$');
        else if (*form == '*')
            write_form(w, SENTENCES[random_below(&w->seed, 3)], depth, false);
        else if (*form == '.')
            buffer_put_number(&w->text, random_below(&w->seed, VARIABLES));
        else if (*form == '@')
            buffer_put_char(&w->text, (char)('a' + random_below(&w->seed, AGENTS)));
        else
            buffer_put_char(&w->text, *form);
    }
}

static const char *write_file(writer *w) {
    buffer_put(&w->text, "VARS 0, 1, 2, 3, 4\nLAW ");
    write_form(w, "(#) | .", 2, true);
    buffer_put(&w->text, "\nOBS");
    for (int agent = 0; agent < AGENTS; agent++) {
        buffer_format(&w->text, " %c: ", 'a' + agent);
        write_form(w, agent % 2 ? "., ." : "0, ., ., ., .", 0, true);
    }
    for (int i = 0; i < QUERIES; i++) {
        buffer_put(&w->text, "\nWHERE? ");
        write_formula(w, 3, false);
    }
    return buffer_string(&w->text);
}

static gmc_set *query_states(gmc_model *model, size_t index, const char *engine) {
    gmc_context *ctx = gmc_model_context(model);
    gmc_result *result;
    gmc_set *states;
    assert_ok(ctx, gmc_context_set_option(ctx, "engine", engine));
    assert_ok(ctx, gmc_spec_check(model, index, &result));
    assert_ok(ctx, gmc_result_states(result, &states));
    gmc_result_unref(result);
    return states;
}

static gmc_set *quoted_states(gmc_model *model, size_t index) {
    gmc_context *ctx = gmc_model_context(model);
    gmc_expr *letter;
    gmc_set *states;
    assert_ok(ctx, gmc_expr_new_named(ctx, GMC_EXPR_LETTER, gmc_spec_text(model, index), &letter));
    assert_ok(ctx, gmc_evaluate_expr(model, letter, &states));
    gmc_expr_unref(letter);
    return states;
}

/* Releases `other`. */
static void expect_same(gmc_set *states, gmc_set *other, const char *file, size_t index) {
    bool is_subset, is_superset;
    assert_int_equal(gmc_set_is_subset(states, other, &is_subset), GMC_OK);
    assert_int_equal(gmc_set_is_subset(other, states, &is_superset), GMC_OK);
    if (!is_subset || !is_superset)
        fail_msg("query %zu of\n%s", index + 1, file);
    gmc_set_unref(other);
}

static void all_routes_agree(void **state) {
    gmc_context *ctx = *state;
    size_t satisfiable = 0;
    for (uint64_t seed = 1; seed <= FILES; seed++) {
        writer w = {seed, {.memory = pool_child(&ctx->memory)}};
        const char *file = write_file(&w);
        gmc_model *model;
        assert_ok(ctx, gmc_model_parse(ctx, file, strlen(file), NULL, "smcdel", &model));
        for (size_t i = 0; i < QUERIES; i++) {
            gmc_set *states = query_states(model, i, "bdd");
            expect_same(states, quoted_states(model, i), file, i);
            expect_same(states, query_states(model, i, "explicit"), file, i);
            satisfiable += !gmc_set_is_empty(states);
            gmc_set_unref(states);
        }
        gmc_model_unref(model);
        pool_destroy(w.text.memory);
    }
    assert_in_range(satisfiable, FILES, FILES * QUERIES - 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {CONTEXT_TEST(all_routes_agree)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
