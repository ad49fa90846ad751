/* The head of a rule: its name, parameters and sort. */
#include "logic/table.h"

#include "base/call.h"

#include <string.h>

static const struct {
    const char *word, *description;
    gmc_sort sort;
} KINDS[] = {
    [GMC_PARAMETER_FORMULA] = {"formula", "a formula", GMC_SORT_SET},
    [GMC_PARAMETER_RELATION] = {"rel", "a relation", GMC_SORT_RELATION},
    [GMC_PARAMETER_NUMBER] = {"int", "a number", GMC_SORT_NUMBER},
    [GMC_PARAMETER_VARIABLE] = {"var", "a variable", GMC_SORT_SET},
    [GMC_PARAMETER_NOMINAL] = {"nominal", "a nominal", GMC_SORT_SET},
    [GMC_PARAMETER_GROUP] = {"group", "a group of relations", GMC_SORT_GROUP},
};

gmc_sort parameter_sort(gmc_parameter_kind kind) {
    return KINDS[kind].sort;
}

const char *parameter_description(gmc_parameter_kind kind) {
    return KINDS[kind].description;
}

/* Whether the rest of the item has `here NAME`, which makes a nominal a name to bind. */
static bool is_bound_by_here(cursor c, const char *name) {
    for (; c.at->kind < TABLE_END_OF_ITEM; c.at++)
        if (cursor_is(&c, "here") && cursor_next_is(&c, name))
            return true;
    return false;
}

static gmc_parameter_kind read_kind(cursor *c, const char *name) {
    if (!cursor_accept(c, ":"))
        return GMC_PARAMETER_FORMULA;
    for (size_t kind = 0; kind < COUNT_OF(KINDS); kind++)
        if (cursor_accept(c, KINDS[kind].word))
            return kind == GMC_PARAMETER_NOMINAL && is_bound_by_here(*c, name)
                       ? GMC_PARAMETER_VARIABLE
                       : (gmc_parameter_kind)kind;
    cursor_unexpected(c, "a kind of parameter: rel, int, var, nominal or group");
}

static void read_parameters(cursor *c, pool *memory, definition *d) {
    VEC(parameter) list = {0};
    cursor_expect(c, "(");
    while (!cursor_accept(c, ")")) {
        if (list.count && !cursor_accept(c, ","))
            cursor_unexpected(c, "',' or ')'");
        if (list.count == MAX_PARAMETERS)
            cursor_raise(c, GMC_ERROR_LIMIT, "a rule has at most %d parameters", MAX_PARAMETERS);
        for (size_t i = 0; i < list.count; i++)
            if (cursor_is(c, list.at[i].name))
                cursor_raise(c, GMC_ERROR_INPUT, "two parameters are called '%s'", list.at[i].name);
        const char *name = cursor_take(c, memory, TABLE_WORD, "the name of a parameter");
        vec_push(memory, &list, (parameter){name, read_kind(c, name)});
        d->binds |= vec_last(&list).kind == GMC_PARAMETER_VARIABLE;
    }
    d->parameters = list.at;
    d->parameter_count = (uint32_t)list.count;
}

definition *signature_read(cursor *c, pool *memory) {
    definition *d = NEW(memory, definition);
    d->source = c->source;
    d->first = c->at;
    d->name = cursor_take(c, memory, TABLE_WORD, "the name of a rule");
    read_parameters(c, memory, d);
    if (cursor_accept(c, ":") && !cursor_accept(c, "formula")) {
        cursor_expect(c, "rel");
        d->sort = GMC_SORT_RELATION;
    }
    return d;
}

bool signatures_match(const definition *a, const definition *b) {
    if (a->sort != b->sort || a->parameter_count != b->parameter_count)
        return false;
    for (uint32_t i = 0; i < a->parameter_count; i++)
        if (a->parameters[i].kind != b->parameters[i].kind)
            return false;
    return true;
}

const char *signature_text(pool *memory, const definition *d) {
    buffer text = {.memory = memory};
    buffer_format(&text, "%s(", d->name);
    for (uint32_t i = 0; i < d->parameter_count; i++) {
        buffer_format(&text, "%s%s", i ? ", " : "", d->parameters[i].name);
        if (d->parameters[i].kind != GMC_PARAMETER_FORMULA)
            buffer_format(&text, ": %s", KINDS[d->parameters[i].kind].word);
    }
    buffer_put(&text, d->sort == GMC_SORT_RELATION ? "): rel" : ")");
    return buffer_string(&text);
}

void check_argument_count(gmc_context *ctx, const definition *d, size_t count) {
    if (count != d->parameter_count)
        raise_error(ctx, GMC_ERROR_INPUT, "%s takes %u argument%s, not %zu",
                    signature_text(scratch(ctx), d), d->parameter_count,
                    d->parameter_count == 1 ? "" : "s", count);
}

void raise_wrong_argument(gmc_context *ctx, const definition *d, size_t index) {
    raise_error(ctx, GMC_ERROR_INPUT, "argument %zu of %s must be %s", index + 1,
                signature_text(scratch(ctx), d), parameter_description(d->parameters[index].kind));
}
