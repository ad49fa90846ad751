/* Loading and saving, also when the disk, the memory or the user's patience runs out. */
#include "formats/models.h"

#include "base/vec.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

static const char AUT[] = "des (0,2,2)\n(1,b|a,0)\n(0,a,1)\n";
static const char AUT_AS_JSON[] =
    "{'states':2,'initial':[0],'letters':{},'relations':{'b|a':[[1,0]],'a':[[0,1]]}}";

static char folder[] = "/tmp/gmc-files-XXXXXX";

static int enter_folder(void **state) {
    (void)state;
    return mkdtemp(folder) ? chdir(folder) : -1;
}

/* It fails if a temporary file is left. */
static int remove_folder(void **state) {
    (void)state;
    return rmdir(folder);
}

static gmc_model *load(gmc_context *ctx, const char *path, const char *format) {
    gmc_model *model;
    assert_ok(ctx, gmc_model_load(ctx, path, format, &model));
    return model;
}

static void finds_the_format(void **state) {
    gmc_context *ctx = *state;
    gmc_model *model;
    assert_reads_as(ctx, NULL, AUT, AUT_AS_JSON);
    assert_reads_as(ctx, "model.txt", AUT_AS_JSON, AUT_AS_JSON);
    assert_ok(ctx, gmc_model_parse(ctx, AUT, strlen(AUT), "m.json", "AUT", &model));
    assert_model_is(model, AUT_AS_JSON);
    assert_error(ctx, parse_model(ctx, "m.json", AUT, &model), GMC_ERROR_INPUT, "not JSON");
    assert_error(ctx, parse_model(ctx, "m", "-- ?", &model), GMC_ERROR_INPUT, "name the format");
    assert_error(ctx, gmc_model_parse(ctx, "", 0, NULL, "xml", &model), GMC_ERROR_NAME, "'xml'");
    assert_error(ctx, gmc_model_load(ctx, "none.aut", NULL, &model), GMC_ERROR_IO, "none.aut: No");
    assert_error(ctx, gmc_model_load(ctx, ".", NULL, &model), GMC_ERROR_IO, "directory");
}

static void reads_gzip_that_outgrows_its_size(void **state) {
    enum { EDGES = 30000 };
    gmc_context *ctx = *state;
    gzFile file = gzopen("m.Aut.GZ", "wb");
    gzprintf(file, "des (0,%d,2)\n", EDGES);
    for (int i = 0; i < EDGES; i++)
        gzputs(file, i == EDGES / 2 ? "(0,b,1)\n" : "(1,a,0)\n");
    gzclose(file);
    gmc_model *model = load(ctx, "m.Aut.GZ", NULL);
    uint32_t edges[6];
    size_t written;
    assert_int_equal(gmc_model_edge_count(model), EDGES);
    assert_ok(ctx, gmc_model_edges(model, 0, edges, 2, &written));
    assert_memory_equal(edges, ((uint32_t[]){0, 1, 1, 1, 0, 0}), sizeof edges);
    gmc_model_unref(model);
    assert_int_equal(truncate("m.Aut.GZ", 60), 0);
    assert_error(ctx, gmc_model_load(ctx, "m.Aut.GZ", NULL, &model), GMC_ERROR_INPUT, "cut off");
    unlink("m.Aut.GZ");
}

static void saves_whole_files_or_nothing(void **state) {
    gmc_context *ctx = *state;
    gmc_model *model;
    assert_ok(ctx, parse_model(ctx, NULL, AUT, &model));
    assert_ok(ctx, gmc_model_save_json(model, "m.json"));
    assert_int_equal(chmod("m.json", 0640) | symlink("m.json", "link.json"), 0);
    assert_ok(ctx, gmc_model_save_json(model, "link.json"));
    struct stat status;
    assert_true(lstat("link.json", &status) == 0 && S_ISLNK(status.st_mode));
    assert_true(stat("m.json", &status) == 0 && (status.st_mode & 0777) == 0640);

    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){10, before.rlim_max});
    gmc_status when_full = gmc_model_save_json(model, "m.json");
    setrlimit(RLIMIT_FSIZE, &before);
    assert_error(ctx, when_full, GMC_ERROR_IO, "m.json: File too large");
    assert_model_is(load(ctx, "m.json", NULL), AUT_AS_JSON);
    assert_error(ctx, gmc_model_save_json(model, "no/m.json"), GMC_ERROR_IO, "No such");
    assert_error(ctx, gmc_model_save_json(model, "/dev/full"), GMC_ERROR_IO, "No space");
    gmc_model_unref(model);
    unlink("m.json");
    unlink("link.json");
}

typedef struct budget {
    size_t left, live;
} budget;

static void *allocate_within(void *user, void *block, size_t size) {
    budget *b = user;
    if (size == 0) {
        b->live--;
        free(block);
        return NULL;
    }
    if (b->left == 0)
        return NULL;
    b->left--;
    b->live += !block;
    return realloc(block, size);
}

static const char *const TEXTS[] = {
    AUT, "{'letters': {'p': ['b\\u00e9']}, 'states': ['a', 'bé'], 'auxiliary': ['n'], 'relations':"
         "{'r': [['a', 'n']], 'e': {'classes': [['a', 'n']]}, 'T': [['a', 'a', 'a']]}}"};

static gmc_status read_and_write(gmc_context *ctx, const char *text) {
    gmc_model *model;
    gmc_text *json = NULL;
    gmc_status status = parse_model(ctx, NULL, text, &model);
    if (status == GMC_OK)
        status = gmc_model_to_json(model, &json);
    gmc_text_unref(json);
    gmc_model_unref(model);
    return status;
}

static void survives_every_failed_allocation(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(TEXTS); i++) {
        gmc_status status = GMC_ERROR_MEMORY;
        for (size_t allowed = 0; status == GMC_ERROR_MEMORY; allowed++) {
            budget b = {SIZE_MAX, 0};
            gmc_context *ctx;
            assert_int_equal(gmc_context_new_with_allocator(allocate_within, &b, NULL, &ctx), 0);
            b.left = allowed;
            status = read_and_write(ctx, TEXTS[i]);
            b.left = SIZE_MAX;
            assert_reads_as(ctx, NULL, AUT, AUT_AS_JSON);
            gmc_context_unref(ctx);
            assert_int_equal(b.live, 0);
        }
        assert_int_equal(status, GMC_OK);
    }
}

static bool count_down(void *left, const char *task, uint64_t done, uint64_t total) {
    (void)task;
    (void)done;
    (void)total;
    return (*(size_t *)left)-- > 0;
}

static void survives_every_interruption(void **state) {
    gmc_context *ctx = *state;
    size_t left;
    assert_ok(ctx, gmc_context_set_option(ctx, "poll-interval", "0"));
    assert_ok(ctx, gmc_context_set_option(ctx, "progress-interval", "0"));
    assert_ok(ctx, gmc_context_set_progress(ctx, count_down, &left, NULL));
    size_t memory = gmc_context_memory(ctx);
    for (size_t i = 0; i < COUNT_OF(TEXTS); i++) {
        gmc_status status = GMC_ERROR_INTERRUPTED;
        size_t allowed = 0;
        for (; status == GMC_ERROR_INTERRUPTED; allowed++) {
            left = allowed;
            status = read_and_write(ctx, TEXTS[i]);
            assert_int_equal(gmc_context_memory(ctx), memory);
        }
        assert_true(status == GMC_OK && allowed > 5);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(finds_the_format),
        CONTEXT_TEST(reads_gzip_that_outgrows_its_size),
        CONTEXT_TEST(saves_whole_files_or_nothing),
        cmocka_unit_test(survives_every_failed_allocation),
        CONTEXT_TEST(survives_every_interruption),
    };
    return cmocka_run_group_tests(tests, enter_folder, remove_folder);
}
