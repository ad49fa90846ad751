/* What mCRL2's formulas need beyond a table: comments, actions, and refusing data and time. */
#include "logic/lexer.h"

#include "expr/quote.h"

typedef enum place { IN_MODALITY = 1, IN_STATE_FORMULA = 2, AT_START = 4 } place;

static const struct {
    const char *word;
    int places;
    const char *feature;
} REFUSED[] = {
    {"forall", IN_MODALITY | IN_STATE_FORMULA, "data quantifiers"},
    {"exists", IN_MODALITY | IN_STATE_FORMULA, "data quantifiers"},
    {"val", IN_MODALITY | IN_STATE_FORMULA, "data expressions"},
    {"@", IN_MODALITY | IN_STATE_FORMULA, "timed formulas"},
    {"delay", IN_STATE_FORMULA, "timed formulas"},
    {"yaled", IN_STATE_FORMULA, "timed formulas"},
    {"inf", IN_STATE_FORMULA, "quantitative formulas"},
    {"sup", IN_STATE_FORMULA, "quantitative formulas"},
    {"sum", IN_STATE_FORMULA, "quantitative formulas"},
    {"sort", AT_START, "data specifications"},
    {"cons", AT_START, "data specifications"},
    {"map", AT_START, "data specifications"},
    {"var", AT_START, "data specifications"},
    {"eqn", AT_START, "data specifications"},
    {"act", AT_START, "action declarations"},
    {"form", AT_START, "formula specifications"},
};

size_t mcf_skip_blanks(const char *text, size_t at) {
    for (;;) {
        while (is_space(text[at]))
            at++;
        if (text[at] != '%' && (text[at] != '/' || text[at + 1] != '/'))
            return at;
        at += strcspn(text + at, "\r\n");
    }
}

static bool is_spelled(const mcf_reader *r, const token *t, const char *word) {
    const char *text = r->source->text + t->offset;
    return *text == *word && strncmp(text, word, t->size) == 0 && !word[t->size];
}

static void refuse_data(const mcf_reader *r, const token *t) {
    int here =
        (r->is_in_modality ? IN_MODALITY : IN_STATE_FORMULA) | (r->is_past_start ? 0 : AT_START);
    for (size_t i = 0; i < COUNT_OF(REFUSED); i++)
        if (REFUSED[i].places & here && is_spelled(r, t, REFUSED[i].word))
            raise_at(r->ctx, GMC_ERROR_UNSUPPORTED, r->source, t->offset,
                     "%s ('%s') are not supported", REFUSED[i].feature, REFUSED[i].word);
    const char *text = r->source->text;
    if (!r->is_in_modality && t->kind == TOKEN_WORD && !t->symbol &&
        text[mcf_skip_blanks(text, t->offset + t->size)] == '(')
        raise_at(r->ctx, GMC_ERROR_UNSUPPORTED, r->source, t->offset,
                 "data parameters of fixpoints ('%.*s(...)') are not supported", (int)t->size,
                 text + t->offset);
}

/* The end of the action whose name ends at `end`. */
static size_t skip_arguments(const mcf_reader *r, size_t end) {
    const char *text = r->source->text;
    size_t open = mcf_skip_blanks(text, end);
    if (text[open] != '(')
        return end;
    size_t depth = 0;
    for (size_t at = open; text[at]; at = mcf_skip_blanks(text, at + 1)) {
        depth += text[at] == '(';
        if (text[at] == ')' && --depth == 0)
            return at + 1;
    }
    raise_at(r->ctx, GMC_ERROR_INPUT, r->source, open, "this '(' is never closed");
}

static size_t skip_multi_action(const mcf_reader *r, size_t end) {
    const char *text = r->source->text;
    for (;;) {
        end = skip_arguments(r, end);
        size_t bar = mcf_skip_blanks(text, end);
        if (text[bar] != '|' || text[bar + 1] == '|')
            return end;
        size_t next = mcf_skip_blanks(text, bar + 1);
        end = next + word_size(text + next);
        if (end == next)
            raise_at(r->ctx, GMC_ERROR_INPUT, r->source, next,
                     "expected an action after '|'; a choice is '||' or '+'");
    }
}

void mcf_refine(mcf_reader *r, token *t) {
    refuse_data(r, t);
    r->is_past_start = true;
    if (is_spelled(r, t, "<") || is_spelled(r, t, "[")) {
        r->is_in_modality = true;
    } else if (is_spelled(r, t, ">") || is_spelled(r, t, "]")) {
        r->is_in_modality = false;
    } else if (r->is_in_modality && t->kind <= TOKEN_NUMBER && !is_spelled(r, t, "true") &&
               !is_spelled(r, t, "false")) {
        t->kind = TOKEN_ACTION;
        t->symbol = NULL;
        t->size = (uint32_t)(skip_multi_action(r, t->offset + t->size) - t->offset);
    }
}

char *mcf_action_text(pool *memory, const char *text, size_t size) {
    char *action = pool_alloc_raw(memory, size + 1, 1);
    char *to = action;
    for (size_t at = 0; at < size;) {
        size_t next = mcf_skip_blanks(text, at);
        *to++ = (char)(next > at ? ' ' : text[at]);
        at = next > at ? next : at + 1;
    }
    *to = '\0';
    return action;
}

bool mcf_is_plain_action(const char *name) {
    for (size_t i = 0; i < COUNT_OF(REFUSED); i++)
        if (REFUSED[i].places & IN_MODALITY && strcmp(name, REFUSED[i].word) == 0)
            return false;
    return is_identifier(name) && strcmp(name, "true") != 0 && strcmp(name, "false") != 0;
}
