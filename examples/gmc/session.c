#include "session.h"

#include "watch.h"

#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

[[noreturn]] static void exit_out_of_memory(void) {
    fflush(stdout);
    fputs("gmc: out of memory\n", stderr);
    _Exit(EXIT_LIMIT);
}

void *allocate(size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size);
    if (!memory)
        exit_out_of_memory();
    return memory;
}

static bool is_limit(gmc_status status) {
    return status == GMC_ERROR_MEMORY || status == GMC_ERROR_LIMIT || status == GMC_ERROR_TIMEOUT ||
           status == GMC_ERROR_INTERRUPTED;
}

static void end_json(const session *s, gmc_status status, const char *report) {
    if (!s->is_json || (!s->json_closer && !is_limit(status)))
        return;
    if (s->json_closer || s->empty_json)
        printf("%s, ", s->json_closer ? s->json_closer : s->empty_json);
    else
        putchar('{');
    printf("\"error\": {\"kind\": \"%s\", \"message\": ", gmc_status_string(status));
    print_json_string(report);
    puts("}}");
}

/* It leaves by _Exit(), since what the command holds is not released on this way out. */
void stop(session *s, gmc_status status, const char *report) {
    watch_clear_line();
    char timeout[96];
    if (watch_signal() == SIGALRM) {
        snprintf(timeout, sizeof timeout, "the time limit of %.32s s was reached",
                 option_value(&s->arguments, "timeout"));
        status = GMC_ERROR_TIMEOUT;
        report = timeout;
    } else if (watch_signal()) {
        status = GMC_ERROR_INTERRUPTED;
        report = "interrupted";
    }
    end_json(s, status, report);
    fflush(stdout);
    fprintf(stderr, "gmc: %s\n", report);
    if (watch_signal() == SIGINT)
        raise(SIGINT); /* so that a shell's loop stops too */
    _Exit(is_limit(status) ? EXIT_LIMIT : EXIT_BAD_INPUT);
}

void must(session *s, gmc_status status) {
    watch_clear_line();
    for (; s->warnings_shown < gmc_warning_count(s->ctx); s->warnings_shown++) {
        flush_output(); /* so that the two keep their order in one file */
        fprintf(stderr, "gmc: warning: %s\n", gmc_warning_message(s->ctx, s->warnings_shown));
    }
    if (status != GMC_OK)
        stop(s, status, gmc_error_report(s->ctx));
}

void stop_if_asked(session *s) {
    if (watch_signal())
        stop(s, GMC_ERROR_INTERRUPTED, "");
}

void refuse(session *s, const char *format, ...) {
    char report[1024];
    va_list values;
    va_start(values, format);
    vsnprintf(report, sizeof report, format, values);
    va_end(values);
    stop(s, GMC_ERROR_INPUT, report);
}

static double timeout_of(const arguments *a) {
    const char *text = option_value(a, "timeout");
    if (!text)
        return 0;
    char *end;
    double seconds = strtod(text, &end);
    if (end == text || (*end && strcmp(end, "s") != 0) || !(seconds >= 0))
        usage_error(a->command, "--timeout is a number of seconds, not '%s'", text);
    return seconds;
}

session session_open(arguments given) {
    session s = {.arguments = given,
                 .is_json = has_option(&given, "json"),
                 .lists_states = has_option(&given, "states")};
    double timeout = timeout_of(&given);
    if (gmc_context_new(&s.ctx) != GMC_OK)
        exit_out_of_memory();
    must(&s, gmc_context_set_option(s.ctx, "engine", option_value(&given, "engine")));
    must(&s, gmc_context_set_option(s.ctx, "max-memory", option_value(&given, "max-memory")));
    if (has_option(&given, "ignore-conditions"))
        must(&s, gmc_context_set_option(s.ctx, "ignore-conditions", "true"));
    must(&s, watch_start(s.ctx, timeout));
    return s;
}

void session_close(session *s) {
    watch_clear_line();
    flush_output();
    watch_stop();
    gmc_model_unref(s->model);
    gmc_logic_unref(s->logic);
    gmc_text_unref(s->formula_text);
    gmc_context_unref(s->ctx);
    arguments_free(&s->arguments);
}
