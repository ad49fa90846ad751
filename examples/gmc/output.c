#include "session.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

void flush_output(void) {
    if (fflush(stdout) == 0 && !ferror(stdout))
        return;
    fprintf(stderr, "gmc: the output could not be written: %s\n", strerror(errno));
    _Exit(EXIT_BAD_INPUT);
}

void print_json_string(const char *text) {
    putchar_unlocked('"');
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            printf("\\%c", *text);
        else if ((unsigned char)*text < ' ')
            printf("\\u%04x", (unsigned)*text);
        else
            putchar_unlocked(*text);
    }
    putchar_unlocked('"');
}

/* A symbolic set may have more states than can ever be printed, so each one is a place to stop. */
static const char *next_state(session *s, gmc_iterator *iterator) {
    stop_if_asked(s);
    if (ferror_unlocked(stdout))
        flush_output();
    const char *name;
    must(s, gmc_iterator_next(iterator, &name));
    return name;
}

static void print_json_names(session *s, gmc_set *states) {
    gmc_iterator *iterator;
    must(s, gmc_iterator_new(states, &iterator));
    const char *outer_closer = s->json_closer;
    char closer[64];
    snprintf(closer, sizeof closer, "], \"truncated\": true%s", outer_closer);
    s->json_closer = closer;
    fputs(", \"states\": [", stdout);
    const char *separator = "";
    for (const char *name; (name = next_state(s, iterator)); separator = ", ") {
        fputs(separator, stdout);
        print_json_string(name);
    }
    putchar(']');
    s->json_closer = outer_closer;
    gmc_iterator_unref(iterator);
}

void print_json_states(session *s, gmc_set *states) {
    gmc_text *count;
    must(s, gmc_set_count(states, &count));
    printf("%s\"count\": \"%s\"", s->json_closer ? ", " : "{", gmc_text_data(count));
    gmc_text_unref(count);
    if (!s->json_closer)
        s->json_closer = "";
    if (s->lists_states)
        print_json_names(s, states);
}

void print_states(session *s, gmc_set *states, const char *heading, bool are_listed,
                  const char *indent) {
    gmc_text *count;
    must(s, gmc_set_count(states, &count));
    const char *digits = gmc_text_data(count);
    are_listed = are_listed && !gmc_set_is_empty(states);
    printf("%s%s state%s%s\n", heading, digits, strcmp(digits, "1") == 0 ? "" : "s",
           are_listed ? ":" : "");
    gmc_text_unref(count);
    if (!are_listed)
        return;
    gmc_iterator *iterator;
    must(s, gmc_iterator_new(states, &iterator));
    for (const char *name; (name = next_state(s, iterator));) {
        fputs(indent, stdout);
        puts(name);
    }
    gmc_iterator_unref(iterator);
}

void print_first_state(session *s, gmc_set *states, const char *heading) {
    gmc_iterator *iterator;
    const char *name;
    must(s, gmc_iterator_new(states, &iterator));
    must(s, gmc_iterator_next(iterator, &name));
    if (name)
        printf("%s%s\n", heading, name);
    gmc_iterator_unref(iterator);
}
