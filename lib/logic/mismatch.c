#include "logic/mismatch.h"

#include "base/call.h"

enum { LONGEST_SHOWN = 40 };

void mismatch_note(mismatch *m, uint32_t at, expectation wanted) {
    if (at > m->furthest) {
        m->furthest = at;
        m->expected_count = 0;
        m->failed_call = NULL;
    }
    for (size_t i = 0; i < m->expected_count; i++)
        if (m->expected[i].text == wanted.text)
            return;
    if (m->expected_count < MAX_EXPECTED)
        m->expected[m->expected_count++] = wanted;
}

/* A word before `(` that was read as a name was meant as a call. */
static void check_call(const gmc_logic *logic, const source *s, const token *t) {
    gmc_context *ctx = logic_context(logic);
    if (t->symbol != logic->grammar.open || t[-1].kind != TOKEN_WORD)
        return;
    const char *name = pool_copy(scratch(ctx), s->text + t[-1].offset, t[-1].size);
    const rule *r = logic_find_rule(logic, name, t[-1].size);
    if (r)
        raise_at(ctx, GMC_ERROR_INPUT, s, t[-1].offset, "%s gives a %s, not needed here",
                 signature_text(scratch(ctx), r->is),
                 r->is->sort == GMC_SORT_SET ? "formula" : "relation");
    if (t[-1].offset + t[-1].size == t->offset)
        raise_at(ctx, GMC_ERROR_NAME, s, t[-1].offset,
                 "the logic %s has no rule '%s' (a name with parentheses goes in double quotes)%s",
                 logic->name, name, names_suggest(&logic->rule_names, name));
}

void mismatch_raise(const mismatch *m, const gmc_logic *logic, const source *s,
                    const token *tokens) {
    gmc_context *ctx = logic_context(logic);
    const token *t = &tokens[m->furthest];
    if (m->furthest)
        check_call(logic, s, t);
    buffer text = {.memory = scratch(ctx)};
    for (size_t i = 0; i < m->expected_count; i++) {
        buffer_put(&text, i == 0 ? "expected " : i + 1 < m->expected_count ? ", " : " or ");
        buffer_format(&text, m->expected[i].is_symbol ? "'%s'" : "%s", m->expected[i].text);
    }
    if (t->kind == TOKEN_END)
        buffer_put(&text, ", found the end");
    else
        buffer_format(&text, ", found '%.*s'",
                      (int)(t->size < LONGEST_SHOWN ? t->size : LONGEST_SHOWN),
                      s->text + t->offset);
    if (m->failed_call)
        buffer_format(&text, "; the rule is %s", signature_text(scratch(ctx), m->failed_call->is));
    raise_at(ctx, GMC_ERROR_INPUT, s, t->offset, "%s", buffer_string(&text));
}
