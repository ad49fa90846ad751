/* A host with a BuDDy of its own, which it uses before, during and after libgmc's BDD work. */
#undef NDEBUG
#include <assert.h>
#include <bdd.h>
#include <gmc/gmc.h>
#include <string.h>

enum { VARIABLES = 12 };

static int calls;

static void use_own_buddy(void) {
    BDD parity = bddfalse;
    for (int i = 0; i < VARIABLES; i++) {
        BDD next = bdd_addref(bdd_xor(parity, bdd_ithvar(i)));
        bdd_delref(parity);
        parity = next;
    }
    bdd_gbc();
    assert(bdd_varnum() == VARIABLES && bdd_satcount(parity) == 1 << (VARIABLES - 1));
    bdd_delref(parity);
}

static bool on_progress(void *, const char *, uint64_t, uint64_t) {
    if (bdd_isrunning())
        use_own_buddy();
    calls++;
    return true;
}

static void check_with_bdds(gmc_model *model, gmc_logic *logic, const char *text) {
    gmc_formula *formula;
    gmc_result *result;
    assert(!gmc_formula_parse(logic, text, &formula) && !gmc_check(model, formula, NULL, &result));
    assert(gmc_result_holds(result));
    gmc_result_unref(result);
    gmc_formula_unref(formula);
}

int main(void) {
    static const char COUNTER[] = "MODULE main VAR x : 0..99;\n"
                                  "ASSIGN init(x) := 0; next(x) := (x + 1) mod 100;\n";
    assert(bdd_init(1000, 100) == 0 && bdd_setvarnum(VARIABLES) == 0);
    bdd_gbc_hook(NULL);
    BDD kept = bdd_addref(bdd_and(bdd_ithvar(0), bdd_ithvar(1)));

    gmc_context *ctx;
    gmc_model *model;
    gmc_logic *ctl;
    assert(!gmc_context_new(&ctx) && !gmc_context_set_option(ctx, "poll-interval", "64") &&
           !gmc_context_set_option(ctx, "progress-interval", "0") &&
           !gmc_context_set_progress(ctx, on_progress, NULL, NULL) &&
           !gmc_model_parse(ctx, COUNTER, strlen(COUNTER), NULL, "smv", &model) &&
           !gmc_logic_load(ctx, "ctl", &ctl));
    check_with_bdds(model, ctl, "AG EF \"x = 99\"");
    assert(calls > 0 && bdd_satcount(kept) == 1 << (VARIABLES - 2));

    bdd_done();
    check_with_bdds(model, ctl, "AG AF \"x = 7\"");
    assert(!bdd_isrunning());

    gmc_logic_unref(ctl);
    gmc_model_unref(model);
    gmc_context_unref(ctx);
    return 0;
}
