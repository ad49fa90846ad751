/* The example models meet their logics' frame conditions, and each condition refuses a model. */
#include "textbook/textbook.h"

#define CLOSED(pairs) "{'pairs': [" pairs "], 'close': ['reflexive', 'transitive']}"
#define ORDER "'le': " CLOSED("[0, 1]")
/* In these, 0 is normal and 1 is below 2. */
#define TRIPLES(more) "'R': [[0,0,0], [0,1,1], [0,2,2], [0,1,2], [0,3,3]" more "]"
#define STAR ", 'star': [[0,0], [1,2], [2,1], [3,3]]"
#define GAME "'move': [[0,4], [0,5], [1,6], [2,6], [3,6]], 'outcome': [[4,0], [5,1], [6,1]]"

/* The states are 0 to 3, and the auxiliary elements 4 to 6. */
typedef struct misfit {
    const char *logic, *condition, *letters, *relations;
} misfit;

static const misfit MISFITS[] = {
    {"kt", "every relation is reflexive", "", "'r': [[0,0], [1,1], [2,2]]"},
    {"s4", "every relation is transitive", "",
     "'r': {'pairs': [[0,1], [1,2]], 'close': ['reflexive']}"},
    {"s5", "every relation is symmetric", "", ORDER},
    {"pal", "every relation is symmetric", "", ORDER},
    {"plausibility", "le is reflexive", "", "'le': [[0,1]]"},
    {"ipc", "le is transitive", "", "'le': {'pairs': [[0,1], [1,2]], 'close': ['reflexive']}"},
    {"biint", "letters persist along le", "'p': [0]", ORDER},
    {"jm", "a step can be repeated from a later world", "", ORDER ", 'r': [[0,2]]"},
    {"jm", "a later successor has a later predecessor", "", ORDER ", 'r': [[2,0]]"},
    {"ck", "every letter holds at a fallible state", "'fallible': [1], 'p': []", ORDER},
    {"ck", "a step from a fallible state leads to one", "'fallible': [1]", ORDER ", 'r': [[1,2]]"},
    {"ctl", "every state has a successor", "", "'r': [[0,1], [1,2], [2,3]]"},
    {"relevance", "R(n, x, x) for some normal n", "'normal': [3]", TRIPLES("") STAR},
    {"relevance", "letters persist along ≤", "'normal': [0], 'p': [1]", TRIPLES("") STAR},
    {"relevance", "R(x, y, z) and w ≤ x give R(w, y, z)", "'normal': [0]",
     TRIPLES(", [2,3,3]") STAR},
    {"relevance", "R(x, y, z) and w ≤ y give R(x, w, z)", "'normal': [0]",
     TRIPLES(", [3,2,3]") STAR},
    {"relevance", "R(x, y, z) and z ≤ w give R(x, y, w)", "'normal': [0]",
     TRIPLES(", [3,3,1]") STAR},
    {"relevance", "every state has a star", "'normal': [0]", TRIPLES("") ", 'star': [[0,0]]"},
    {"relevance", "the star of x's star is x", "'normal': [0]",
     TRIPLES("") ", 'star': [[0,0], [1,2], [2,1], [3,0]]"},
    {"relevance", "x ≤ y gives y* ≤ x*", "'normal': [0]",
     TRIPLES("") ", 'star': [[0,0], [1,1], [2,2], [3,3]]"},
    {"neighbourhood", "the members of a neighbourhood are states", "",
     "'N': [[0,4]], 'member': [[4,5]]"},
    {"counterfactual", "the members of a sphere are states", "",
     "'sphere': [[0,4]], 'member': [[4,0], [4,5]]"},
    {"counterfactual", "a state is in every sphere around it", "",
     "'sphere': [[0,4]], 'member': [[4,1]]"},
    {"counterfactual", "the spheres around a state are nested", "",
     "'sphere': [[0,4], [0,5]], 'member': [[4,0], [4,1], [5,0], [5,2]]"},
    {"coalition", "every state has a move", "", "'move': [[0,4]], 'outcome': [[4,0]]"},
    {"coalition", "every move has an outcome", "",
     "'move': [[0,4], [1,4], [2,4], [3,5]], 'outcome': [[4,0]]"},
    {"coalition", "outcomes are states", "",
     "'move': [[0,4], [1,4], [2,4], [3,4]], 'outcome': [[4,5]]"},
    {"coalition", "a player is an equivalence on profiles", "", GAME ", 'a': " CLOSED("[4,5]")},
    {"atl", "a player's action belongs to one state", "", GAME ", 'a': {'classes': [[5,6]]}"},
};

enum { MISFIT_COUNT = sizeof MISFITS / sizeof *MISFITS };

static gmc_model *model_of_misfit(gmc_context *ctx, const misfit *m) {
    char json[512];
    snprintf(json, sizeof json,
             "{'states': 4, 'auxiliary': [4, 5, 6], 'letters': {%s}, 'relations': {%s}}",
             m->letters, m->relations);
    for (char *quote = json; (quote = strchr(quote, '\''));)
        *quote = '"';
    gmc_model *model = NULL;
    assert_ok(ctx, gmc_model_parse(ctx, json, strlen(json), "misfit.json", NULL, &model));
    return model;
}

static void misfits_are_refused(void **state) {
    gmc_context *ctx = *state;
    for (int i = 0; i < 3 * MISFIT_COUNT; i++) {
        const misfit *m = &MISFITS[i / 3];
        assert_ok(ctx, gmc_context_set_option(ctx, "engine", ENGINES[i % 3]));
        gmc_logic *logic = logic_named(ctx, m->logic);
        gmc_model *model = model_of_misfit(ctx, m);
        assert_error(ctx, gmc_check_conditions(model, logic), GMC_ERROR_CONDITION, m->condition);
        gmc_model_unref(model);
        gmc_logic_unref(logic);
    }
}

static void every_condition_has_a_misfit(void **state) {
    const char *name;
    for (size_t i = 0; (name = gmc_shipped_logic_name(i)); i++) {
        gmc_logic *logic = logic_named(*state, name);
        for (size_t k = 0; k < gmc_logic_condition_count(logic); k++) {
            const char *text = gmc_logic_condition_text(logic, k);
            int m = 0;
            while (m < MISFIT_COUNT && strcmp(MISFITS[m].condition, text) != 0)
                m++;
            if (m == MISFIT_COUNT)
                fail_msg("no model breaks \"%s\" of %s", text, name);
        }
        gmc_logic_unref(logic);
    }
}

/* mcf is a syntax for .aut files, and ltl's paths are tested with its tableau. */
static void every_logic_has_an_example_and_a_textbook(void **state) {
    gmc_context *ctx = *state;
    const char *name;
    for (size_t i = 0; (name = gmc_shipped_logic_name(i)); i++) {
        if (strcmp(name, "mcf") == 0)
            continue;
        assert_true(textbook_of(name) || strcmp(name, "ltl") == 0);
        char path[4096];
        snprintf(path, sizeof path, "%s/examples/models/catalogue/%s.json", SOURCE_ROOT, name);
        gmc_model *model = NULL;
        assert_ok(ctx, gmc_model_load(ctx, path, NULL, &model));
        gmc_logic *logic = logic_named(ctx, name);
        assert_ok(ctx, gmc_check_conditions(model, logic));
        gmc_logic_unref(logic);
        gmc_model_unref(model);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(misfits_are_refused),
        CONTEXT_TEST(every_condition_has_a_misfit),
        CONTEXT_TEST(every_logic_has_an_example_and_a_textbook),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
