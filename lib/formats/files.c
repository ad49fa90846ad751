/* Whole files, for hosts that read or write a format of their own. */
#include "formats/output.h"

#include "base/buffer.h"
#include "base/call.h"
#include "base/input.h"

#include <gmc/text.h>

gmc_status gmc_text_load(gmc_context *context, const char *path, gmc_text **text) {
    CLEAR_RESULT(text);
    BEGIN_CALL(context);
    REQUIRE(context, path);
    REQUIRE(context, text);
    gmc_text *made = text_new(context);
    buffer_put(text_buffer(made),
               input_read_all(input_open(scratch(context), path), scratch(context))->text);
    *text = gmc_text_ref(made);
    return END_CALL();
}

gmc_status gmc_save_file(gmc_context *context, const char *path, const char *bytes, size_t size) {
    BEGIN_CALL(context);
    REQUIRE(context, path);
    if (size)
        REQUIRE(context, bytes);
    output *file = output_open(scratch(context), path);
    output_write(file, bytes, size);
    output_commit(file);
    return END_CALL();
}
