/* Loading and saving: formats, gzip, pipes and full disks. */
#include "formats/models.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

static const char AUT[] = "des (0,2,2)\n(1,b|a,0)\n(0,a,1)\n";
static const char AUT_AS_JSON[] =
    "{'states':2,'initial':[0],'letters':{},'relations':{'b|a':[[1,0]],'a':[[0,1]]}}";

static char folder[] = "/tmp/gmc-files-XXXXXX";

static int enter_folder(void **) {
    return mkdtemp(folder) ? chdir(folder) : -1;
}

/* It fails if a temporary file is left. */
static int remove_folder(void **) {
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

static void a_standard_stream_keeps_its_file(void **state) {
    int usual = dup(STDERR_FILENO);
    int log = open("log", O_WRONLY | O_CREAT, 0600);
    if (usual < 0 || log < 0) {
        fail_msg("no descriptor for the log");
        return;
    }
    assert_int_equal(write(log, "one ", 4), 4);
    dup2(log, STDERR_FILENO);
    gmc_status status = gmc_save_file(*state, "/dev/stderr", "two", 3);
    dup2(usual, STDERR_FILENO);
    close(usual);
    close(log);
    assert_ok(*state, status);
    gmc_text *text;
    assert_ok(*state, gmc_text_load(*state, "log", &text));
    assert_string_equal(gmc_text_data(text), "one two");
    gmc_text_unref(text);
    unlink("log");
}

static void reads_every_member_of_a_gzip_file(void **state) {
    for (size_t i = 0; AUT[i]; i++) {
        gzFile file = gzopen("members.gz", "ab");
        gzputc(file, AUT[i]);
        gzclose(file);
    }
    assert_model_is(load(*state, "members.gz", NULL), AUT_AS_JSON);
    unlink("members.gz");
}

typedef struct trickle {
    const char *rest;
    int descriptor;
} trickle;

/* Each report lets one byte through, so a reader that waited without reporting would starve. */
static bool write_a_byte(void *user, const char *, uint64_t, uint64_t) {
    trickle *t = user;
    if (!*t->rest)
        return true;
    if (t->descriptor < 0)
        t->descriptor = open("pipe", O_WRONLY);
    bool is_written = write(t->descriptor, t->rest, 1) == 1;
    t->rest++;
    return is_written && (*t->rest || close(t->descriptor) == 0);
}

static void waiting_on_a_pipe_can_be_stopped(void **state) {
    gmc_context *ctx = *state;
    gmc_model *model;
    assert_int_equal(mkfifo("pipe", 0600), 0);
    assert_ok(ctx, gmc_context_set_option(ctx, "timeout", "0.001"));
    assert_error(ctx, gmc_model_load(ctx, "pipe", NULL, &model), GMC_ERROR_TIMEOUT, "reading");
    assert_ok(ctx, gmc_context_set_option(ctx, "timeout", "0.02"));
    static const char MORE_THAN_FITS[1 << 18];
    assert_error(ctx, gmc_save_file(ctx, "pipe", "", 0), GMC_ERROR_TIMEOUT, "limit");
    int idle_reader = open("pipe", O_RDONLY | O_NONBLOCK);
    assert_error(ctx, gmc_save_file(ctx, "pipe", MORE_THAN_FITS, sizeof MORE_THAN_FITS),
                 GMC_ERROR_TIMEOUT, "limit");
    close(idle_reader);
    assert_ok(ctx, gmc_context_set_option(ctx, "timeout", NULL));
    assert_ok(ctx, gmc_context_set_option(ctx, "progress-interval", "0"));
    trickle t = {AUT, -1};
    assert_ok(ctx, gmc_context_set_progress(ctx, write_a_byte, &t, NULL));
    assert_model_is(load(ctx, "pipe", NULL), AUT_AS_JSON);
    unlink("pipe");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(finds_the_format),
        CONTEXT_TEST(reads_gzip_that_outgrows_its_size),
        CONTEXT_TEST(saves_whole_files_or_nothing),
        CONTEXT_TEST(a_standard_stream_keeps_its_file),
        CONTEXT_TEST(reads_every_member_of_a_gzip_file),
        CONTEXT_TEST(waiting_on_a_pipe_can_be_stopped),
    };
    return cmocka_run_group_tests(tests, enter_folder, remove_folder);
}
