#include "formats/aut_syntax.h"

#include "base/limits.h"
#include "formats/readers.h"

#include <string.h>
#include <strings.h>

static const char HEADER_FORM[] = "the header is 'des (initial state, transitions, states)'";
static const char TRANSITION_FORM[] = "a transition is '(source, \"label\", target)'";

static bool is_blank(char c) {
    return c == ' ' || c == '\t' || c == '\f' || c == '\v';
}

span aut_trim(const window *w, span s) {
    while (s.from < s.to && is_blank(w->text[s.from]))
        s.from++;
    while (s.from < s.to && is_blank(w->text[s.to - 1]))
        s.to--;
    return s;
}

/* Cuts `(a, b, c)` at its first and last comma. */
static void split_triple(window *w, span s, const char *form, span fields[3]) {
    const char *text = w->text;
    if (s.from == s.to || text[s.from] != '(')
        window_raise(w, s.from, GMC_ERROR_INPUT, "expected '(': %s", form);
    if (text[s.to - 1] != ')')
        window_raise(w, s.to, GMC_ERROR_INPUT, "expected ')' at the end of the line: %s%s", form,
                     w->is_last && s.to == w->size ? "; the file seems cut off" : "");
    size_t first = s.from;
    size_t last = s.to - 1;
    while (first < last && text[first] != ',')
        first++;
    while (first < last && text[last] != ',')
        last--;
    if (first == last)
        window_raise(w, s.to - 1, GMC_ERROR_INPUT, "expected two commas: %s", form);
    fields[0] = aut_trim(w, (span){s.from + 1, first});
    fields[1] = (span){first + 1, last};
    fields[2] = aut_trim(w, (span){last + 1, s.to - 1});
}

/* A number too large for any limit comes out as UINT64_MAX. */
static uint64_t parse_number(window *w, span s, const char *what) {
    uint64_t value = 0;
    size_t i = s.from;
    for (; i < s.to && w->text[i] >= '0' && w->text[i] <= '9'; i++)
        value = value > UINT32_MAX ? UINT64_MAX : value * 10 + (uint64_t)(w->text[i] - '0');
    if (i > s.from && i < s.to && is_blank(w->text[i]) && memchr(w->text + i, '/', s.to - i))
        window_raise(w, i, GMC_ERROR_UNSUPPORTED,
                     "probabilistic transition systems are not supported");
    if (i == s.from || i < s.to)
        window_raise(w, i, GMC_ERROR_INPUT, "expected %s in decimal digits", what);
    return value;
}

static uint32_t parse_state(window *w, span s, uint32_t state_count) {
    uint64_t state = parse_number(w, s, "a state");
    if (state >= state_count)
        window_raise(w, s.from, GMC_ERROR_INPUT,
                     "there is no state %.*s: the header gives the states 0 to %u",
                     (int)(s.to - s.from), w->text + s.from, state_count - 1);
    return (uint32_t)state;
}

aut_header aut_parse_header(window *w, span line) {
    enum { KEYWORD_SIZE = 3 };
    if (strncasecmp(w->text + line.from, "des", KEYWORD_SIZE) != 0)
        window_raise(w, line.from, GMC_ERROR_INPUT, "expected 'des': %s", HEADER_FORM);
    span fields[3];
    split_triple(w, aut_trim(w, (span){line.from + KEYWORD_SIZE, line.to}), HEADER_FORM, fields);
    parse_number(w, fields[0], "the initial state");
    uint64_t edges = parse_number(w, aut_trim(w, fields[1]), "the number of transitions");
    uint64_t states = parse_number(w, fields[2], "the number of states");
    if (states == 0)
        window_raise(w, fields[2].from, GMC_ERROR_INPUT, "a model needs at least one state");
    if (edges > MAX_EDGES || states > MAX_ELEMENTS)
        window_raise(w, fields[edges > MAX_EDGES ? 1 : 2].from, GMC_ERROR_LIMIT,
                     "a listed model has at most %d states and %u transitions", MAX_ELEMENTS,
                     MAX_EDGES);
    if (states > 2 * edges + MAX_UNMENTIONED_STATES)
        window_raise(w, fields[2].from, GMC_ERROR_LIMIT,
                     "more than %d of these states would be in no transition",
                     MAX_UNMENTIONED_STATES);
    return (aut_header){parse_state(w, fields[0], (uint32_t)states), (uint32_t)edges,
                        (uint32_t)states};
}

static span parse_label(window *w, span field) {
    span s = aut_trim(w, field);
    if (s.from == s.to)
        window_raise(w, s.from, GMC_ERROR_INPUT, "expected a label: %s", TRANSITION_FORM);
    window_require_text(w, s.from, w->text + s.from, s.to - s.from);
    if (w->text[s.from] != '"')
        return s;
    if (s.to - s.from < 2 || w->text[s.to - 1] != '"')
        window_raise(w, s.to, GMC_ERROR_INPUT, "expected the '\"' that ends the label");
    return (span){s.from + 1, s.to - 1};
}

aut_transition aut_parse_transition(window *w, span line, uint32_t state_count) {
    span fields[3];
    split_triple(w, line, TRANSITION_FORM, fields);
    aut_transition t = {.source = parse_state(w, fields[0], state_count),
                        .field = {fields[0].to, fields[2].from}};
    t.target = parse_state(w, fields[2], state_count);
    t.label = parse_label(w, fields[1]);
    return t;
}
