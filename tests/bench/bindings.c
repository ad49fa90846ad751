/* The C figures of bindings.py, which says what is measured. */
#include <gmc/gmc.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { SIZE = 1000000, RUNS = 21, CHECKS = 10000 };

static gmc_context *ctx;
static uint32_t *pairs;
static gmc_model *large, *small;
static gmc_set *states;
static gmc_logic *km;
static uint32_t *indices;

static void must(gmc_status status) {
    if (status != GMC_OK) {
        fprintf(stderr, "%s\n", gmc_error_report(ctx));
        exit(1);
    }
}

static void load(void) {
    gmc_model_builder *builder;
    must(gmc_model_builder_new(ctx, &builder));
    must(gmc_model_builder_add_states(builder, NULL, SIZE));
    must(gmc_model_builder_add_pairs(builder, "r", pairs, SIZE));
    must(gmc_model_builder_finish(builder, &large));
    gmc_model_builder_unref(builder);
}

static void read_back(void) {
    uint64_t size;
    size_t written;
    must(gmc_set_size(states, &size));
    indices = malloc(size * sizeof *indices);
    must(gmc_set_indices(states, 0, indices, size, &written));
}

static void check(void) {
    for (int i = 0; i < CHECKS; i++) {
        gmc_formula *formula;
        gmc_result *result;
        must(gmc_formula_parse(km, "<r>[s]~p", &formula));
        must(gmc_check(small, formula, NULL, &result));
        if (!gmc_result_holds(result))
            exit(1);
        gmc_result_unref(result);
        gmc_formula_unref(formula);
    }
}

static double least_seconds(void (*work)(void)) {
    double least = 1e9;
    for (int run = 0; run < RUNS; run++) {
        gmc_model_unref(large);
        free(indices);
        large = NULL;
        indices = NULL;
        clock_t start = clock();
        work();
        double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
        least = seconds < least ? seconds : least;
    }
    return least;
}

int main(int argc, char **argv) {
    if (argc != 2 || !(pairs = malloc(2 * sizeof *pairs * SIZE)))
        return 2;
    for (uint64_t i = 0; i < 2 * (uint64_t)SIZE; i++)
        pairs[i] = (uint32_t)(i * i % 1000003 % SIZE);
    must(gmc_context_new(&ctx));
    must(gmc_logic_load(ctx, "km", &km));
    must(gmc_model_load(ctx, argv[1], NULL, &small));
    printf("%g ", least_seconds(load));
    must(gmc_set_new_all(large, &states));
    printf("%g ", least_seconds(read_back));
    printf("%g\n", least_seconds(check) / CHECKS);
    return 0;
}
