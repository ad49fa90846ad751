/* Errors jump to the running public call (call.h). source.h raises them with a position. */
#ifndef GMC_BASE_ERROR_H
#define GMC_BASE_ERROR_H

#include <gmc/types.h>
#include <stdarg.h>

#define PRINTF_LIKE(format_index) [[gnu::format(printf, format_index, (format_index) + 1)]]

PRINTF_LIKE(3)
[[noreturn]] void raise_error(gmc_context *ctx, gmc_status status, const char *format, ...);
[[noreturn]] void raise_out_of_memory(gmc_context *ctx);
/* Passes on the recorded error, as after attempt() or a callback. */
[[noreturn]] void raise_again(gmc_context *ctx);

/* These record an error without jumping. A new message clears the position. */
void error_record_message(gmc_context *ctx, gmc_status status, const char *message);
void error_record_format(gmc_context *ctx, gmc_status status, const char *format,
                         va_list arguments);
/* `column` may be 0, and `excerpt` NULL. */
void error_record_position(gmc_context *ctx, const char *file, size_t line, size_t column,
                           const char *excerpt);

PRINTF_LIKE(2)
void add_warning(gmc_context *ctx, const char *format, ...);

#endif
