/* Reachability on BDDs: a model from the builder, one image, and the fixpoint. */
#include <gmc/gmc.h>
#include <stdio.h>

static bool build(gmc_context *ctx, gmc_model **model) {
    static const char *const STATES[] = {"s0", "s1", "s2", "s3"};
    static const uint32_t STEPS[] = {0, 1, 0, 2, 1, 0, 1, 2, 1, 3, 2, 2, 3, 3};
    static const uint32_t INITIAL[] = {0};
    gmc_model_builder *builder = NULL;
    bool failed = gmc_model_builder_new(ctx, &builder) ||
                  gmc_model_builder_add_states(builder, STATES, 4) ||
                  gmc_model_builder_add_initial(builder, INITIAL, 1) ||
                  gmc_model_builder_add_pairs(builder, "step", STEPS, 7) ||
                  gmc_model_builder_finish(builder, model);
    gmc_model_builder_unref(builder);
    return !failed;
}

/* Prints the states, and returns how many there are. */
static int show(const char *title, gmc_set *states) {
    gmc_iterator *iterator = NULL;
    const char *name = NULL;
    int count = 0;
    printf("%s:", title);
    if (gmc_iterator_new(states, &iterator) == GMC_OK)
        for (; gmc_iterator_next(iterator, &name) == GMC_OK && name; count++)
            printf(" %s", name);
    printf("\n");
    gmc_iterator_unref(iterator);
    return count;
}

int main(void) {
    gmc_context *ctx = NULL;
    gmc_model *model = NULL;
    gmc_set *initial = NULL;
    gmc_set *next = NULL;
    gmc_set *reachable = NULL;

    bool failed = gmc_context_new(&ctx) || gmc_context_set_option(ctx, "engine", "bdd") ||
                  !build(ctx, &model) || gmc_set_new_initial(model, &initial) ||
                  gmc_set_image(initial, NULL, &next) || gmc_set_reach(initial, NULL, &reachable);
    if (failed)
        fprintf(stderr, "%s\n", gmc_error_report(ctx));
    else
        failed = show("after one step", next) != 2 || show("reachable", reachable) != 4;

    gmc_set_unref(reachable);
    gmc_set_unref(next);
    gmc_set_unref(initial);
    gmc_model_unref(model);
    gmc_context_unref(ctx);
    return failed ? 1 : 0;
}
