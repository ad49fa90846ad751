/* Choosing the reader. */
#include "base/call.h"
#include "base/limits.h"
#include "base/text.h"
#include "formats/readers.h"
#include "model/model.h"

#include <string.h>
#include <strings.h>

typedef struct file_format {
    const char *name;
    const char *extensions[3];
    const char *start; /* its first word, after any comments */
    gmc_model *(*read_streamed)(window *w);
    gmc_model *(*read_whole)(input *in);
} file_format;

static const file_format FORMATS[] = {
    {"json", {".json"}, "{", read_json, NULL},
    {"aut", {".aut"}, "des", read_aut, NULL},
    {"smv", {".smv"}, "MODULE", NULL, read_smv},
    {"smcdel", {".smcdel.txt", ".smcdel"}, "VARS", NULL, read_smcdel},
};
#define FORMAT_NAMES "json, aut, smv or smcdel"

static const file_format *format_of_file(const char *name) {
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++)
        for (const char *const *extension = FORMATS[i].extensions; *extension; extension++)
            if (has_extension(name, *extension))
                return &FORMATS[i];
    return NULL;
}

static const file_format *format_called(gmc_context *ctx, const char *name) {
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++)
        if (strcasecmp(FORMATS[i].name, name) == 0)
            return &FORMATS[i];
    raise_error(ctx, GMC_ERROR_NAME, "a model's format is " FORMAT_NAMES ", not '%s'", name);
}

/* What the window has, and the rest of its input. */
static input *rewound(window *w) {
    buffer text = {.memory = scratch(w->ctx)};
    buffer_add(&text, w->text, w->size);
    while (!w->is_last && text.size <= MAX_TEXT_BYTES) {
        window_slide(w, w->size);
        buffer_add(&text, w->text, w->size);
    }
    return input_from_memory(text.memory, w->in->name, text.data, text.size);
}

static gmc_model *read_by_start(window *w) {
    static const char SPACES[] = " \t\r\n";
    const char *text = w->text + strspn(w->text, SPACES);
    while (strncmp(text, "--", 2) == 0) {
        text += strcspn(text, "\r\n");
        text += strspn(text, SPACES);
    }
    for (const file_format *f = FORMATS; f < FORMATS + COUNT_OF(FORMATS); f++)
        if (strncasecmp(text, f->start, strlen(f->start)) == 0)
            return f->read_streamed ? f->read_streamed(w) : f->read_whole(rewound(w));
    error_record_message(w->ctx, GMC_ERROR_INPUT,
                         w->size ? "no extension tells the format of this model; name the format "
                                   "(" FORMAT_NAMES ")"
                                 : "the input is empty");
    window_raise_again_at(w, (place){0, 0});
}

static gmc_model *read_model(input *in, const char *format_name) {
    const file_format *f =
        format_name ? format_called(in->ctx, format_name) : format_of_file(in->name);
    if (!f)
        return read_by_start(window_open(in));
    return f->read_streamed ? f->read_streamed(window_open(in)) : f->read_whole(in);
}

gmc_status gmc_model_load(gmc_context *context, const char *path, const char *format,
                          gmc_model **model) {
    CLEAR_RESULT(model);
    BEGIN_CALL(context);
    REQUIRE(context, path);
    REQUIRE(context, model);
    *model = gmc_model_ref(read_model(input_open(scratch(context), path), format));
    return END_CALL();
}

gmc_status gmc_model_parse(gmc_context *context, const char *text, size_t size, const char *name,
                           const char *format, gmc_model **model) {
    CLEAR_RESULT(model);
    BEGIN_CALL(context);
    REQUIRE(context, text);
    REQUIRE(context, model);
    *model =
        gmc_model_ref(read_model(input_from_memory(scratch(context), name, text, size), format));
    return END_CALL();
}
