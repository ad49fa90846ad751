/* preimage MODEL: prints the CPU nanoseconds per edge of a preimage of a random half of the states,
 * the median of several. */
#include <gmc/gmc.h>

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { RUNS = 11 };

static gmc_status random_half(gmc_model *model, uint64_t *seed, gmc_set **set) {
    size_t states = gmc_model_state_count(model);
    uint32_t *indices = calloc(states + 1, sizeof *indices);
    size_t count = 0;
    for (uint32_t x = 0; indices && x < states; x++) {
        *seed = *seed * UINT64_C(6364136223846793005) + 1;
        indices[count] = x;
        count += *seed >> 63;
    }
    gmc_status status = gmc_set_new_indexed(model, indices, count, set);
    free(indices);
    return status;
}

static int compare_times(const void *a, const void *b) {
    return (*(const clock_t *)a > *(const clock_t *)b) -
           (*(const clock_t *)a < *(const clock_t *)b);
}

int main(int count, char **words) {
    gmc_context *ctx = NULL;
    gmc_model *model = NULL;
    bool failed =
        count != 2 || gmc_context_new(&ctx) || gmc_model_load(ctx, words[1], NULL, &model);
    clock_t times[RUNS];
    uint64_t seed = 1;
    for (int run = 0; run < RUNS && !failed; run++) {
        gmc_set *half = NULL;
        gmc_set *before = NULL;
        failed = random_half(model, &seed, &half);
        clock_t start = clock();
        failed = failed || gmc_set_preimage(half, NULL, &before);
        times[run] = clock() - start;
        gmc_set_unref(half);
        gmc_set_unref(before);
    }
    if (failed) {
        fprintf(stderr, "%s\n", ctx ? gmc_error_report(ctx) : "usage: preimage MODEL");
    } else {
        qsort(times, RUNS, sizeof *times, compare_times);
        clock_t median = times[RUNS / 2];
        printf("%f\n", 1e9 * (double)median / CLOCKS_PER_SEC / (double)gmc_model_edge_count(model));
    }
    gmc_model_unref(model);
    gmc_context_unref(ctx);
    return failed;
}
