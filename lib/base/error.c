#include "base/error.h"

#include "base/context.h"

#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

/* Messages quote users' text and may be cut short, yet hosts must get valid UTF-8. */
static void copy_as_text(char *to, size_t capacity, const char *from) {
    size_t size = strnlen(from, capacity - 1);
    memmove(to, from, size);
    to[size] = '\0';
    for (size_t i = 0; i < size;) {
        utf8proc_int32_t c;
        utf8proc_ssize_t length =
            utf8proc_iterate((const uint8_t *)to + i, (utf8proc_ssize_t)(size - i), &c);
        if (length > 0 && (c >= ' ' || c == '\n' || c == '\t'))
            i += (size_t)length;
        else
            to[i++] = '?';
    }
}

void error_record_position(gmc_context *ctx, const char *file, size_t line, size_t column,
                           const char *excerpt) {
    error_record *e = &ctx->error;
    copy_as_text(e->file, sizeof e->file, file ? file : "");
    copy_as_text(e->excerpt, sizeof e->excerpt, excerpt ? excerpt : "");
    e->line = line;
    e->column = column;
    char place[48] = "";
    if (line)
        (void)snprintf(place, sizeof place, column ? "%zu:%zu:" : "%zu:", line, column);
    (void)snprintf(e->report, sizeof e->report, "%s%s%s%s%s%s%s", e->file, *e->file ? ":" : "",
                   place, *e->file || line ? " " : "", e->message, *e->excerpt ? "\n" : "",
                   e->excerpt);
}

void error_record_message(gmc_context *ctx, gmc_status status, const char *message) {
    ctx->error.status = status;
    copy_as_text(ctx->error.message, sizeof ctx->error.message, message);
    error_record_position(ctx, NULL, 0, 0, NULL);
}

void error_record_format(gmc_context *ctx, gmc_status status, const char *format,
                         va_list arguments) {
    char message[sizeof ctx->error.message];
    (void)vsnprintf(message, sizeof message, format, arguments);
    error_record_message(ctx, status, message);
}

void raise_again(gmc_context *ctx) {
    longjmp(*ctx->landing, 1);
}

void raise_error(gmc_context *ctx, gmc_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error_record_format(ctx, status, format, arguments);
    va_end(arguments);
    raise_again(ctx);
}

void raise_out_of_memory(gmc_context *ctx) {
    if (ctx->at_memory_limit)
        raise_error(ctx, GMC_ERROR_MEMORY, "the memory limit of %llu bytes was reached",
                    (unsigned long long)ctx->options.max_memory);
    raise_error(ctx, GMC_ERROR_MEMORY, "out of memory");
}

void add_warning(gmc_context *ctx, const char *format, ...) {
    char message[sizeof ctx->error.message];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    copy_as_text(message, sizeof message, message);
    for (size_t i = 0; i < ctx->warning_count; i++)
        if (strcmp(ctx->warnings[i], message) == 0)
            return;
    if (ctx->warning_count == MAX_WARNINGS)
        return;
    ctx->warnings[ctx->warning_count] = pool_strdup(&ctx->warning_memory, message);
    ctx->warning_count++;
}

const char *gmc_status_string(gmc_status status) {
    static const char *const STRINGS[] = {
        [GMC_OK] = "success",
        [GMC_ERROR_INPUT] = "malformed input",
        [GMC_ERROR_NAME] = "unknown or ambiguous name",
        [GMC_ERROR_CONDITION] = "broken frame condition",
        [GMC_ERROR_UNSUPPORTED] = "unsupported input",
        [GMC_ERROR_IO] = "file error",
        [GMC_ERROR_MISUSE] = "misuse of the API",
        [GMC_ERROR_CALLBACK] = "a callback failed",
        [GMC_ERROR_MEMORY] = "out of memory",
        [GMC_ERROR_LIMIT] = "limit reached",
        [GMC_ERROR_TIMEOUT] = "timeout",
        [GMC_ERROR_INTERRUPTED] = "interrupted",
        [GMC_ERROR_INTERNAL] = "internal error",
    };
    return (size_t)status < sizeof STRINGS / sizeof *STRINGS ? STRINGS[status] : "unknown status";
}

gmc_status gmc_error_status(const gmc_context *context) {
    return context ? context->error.status : GMC_ERROR_MISUSE;
}

const char *gmc_error_message(const gmc_context *context) {
    return context ? context->error.message : "there is no context";
}

const char *gmc_error_file(const gmc_context *context) {
    return context ? context->error.file : "";
}

size_t gmc_error_line(const gmc_context *context) {
    return context ? context->error.line : 0;
}

size_t gmc_error_column(const gmc_context *context) {
    return context ? context->error.column : 0;
}

const char *gmc_error_report(const gmc_context *context) {
    return context ? context->error.report : gmc_error_message(NULL);
}

gmc_status gmc_error_set(gmc_context *context, const char *message) {
    if (context)
        error_record_message(context, GMC_ERROR_CALLBACK,
                             message ? message : gmc_status_string(GMC_ERROR_CALLBACK));
    return GMC_ERROR_CALLBACK;
}

size_t gmc_warning_count(const gmc_context *context) {
    return context ? context->warning_count : 0;
}

const char *gmc_warning_message(const gmc_context *context, size_t index) {
    return index < gmc_warning_count(context) ? context->warnings[index] : NULL;
}

void gmc_warnings_clear(gmc_context *context) {
    if (!context)
        return;
    context->warning_count = 0;
    pool_clear(&context->warning_memory);
}
