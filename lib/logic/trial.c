/* Finds the faults that show only when a rule is applied, and says where they are. */
#include "logic/apply.h"

#include <string.h>

/* The search converts the text once for each bit of its size; in a longer one, the binder is
 * blamed. */
enum { LONGEST_SEARCHED = 256 << 10 };

/* Whether `work` still finds `variable` negative when its later occurrences count as letters. */
static bool fails_up_to(applier *a, expr *variable, size_t offset, void (*work)(void *),
                        void *argument) {
    a->negative = NULL;
    a->hidden = variable;
    a->hidden_after = offset;
    gmc_status status = attempt(a->ctx, work, argument);
    a->hidden = NULL;
    if (status != GMC_OK && status != GMC_ERROR_INPUT && status != GMC_ERROR_NAME)
        raise_again(a->ctx);
    return a->negative == variable;
}

void blame_negative_occurrence(applier *a, const source *s, void (*work)(void *), void *argument) {
    if (s->size > LONGEST_SEARCHED)
        return;
    expr *variable = a->negative;
    error_record *error = NEW(scratch(a->ctx), error_record);
    *error = a->ctx->error;
    size_t low = 0;
    size_t high = s->size;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (fails_up_to(a, variable, middle, work, argument))
            high = middle;
        else
            low = middle + 1;
    }
    a->ctx->error = *error;
    if (low > 0)
        error_record_offset(a->ctx, s, low);
}

typedef struct trial {
    applier *applier;
    const definition *is;
    expr *const *arguments;
    expr *result;
} trial;

static void run_trial(void *argument) {
    trial *t = argument;
    applier *a = t->applier;
    if (a->hidden && a->logic)
        memset(a->is_active, 0, a->logic->rules.count);
    for (uint32_t i = 0; i < t->is->parameter_count; i++)
        applier_push(a, t->arguments[i]);
    t->result = apply_definition(a, t->is);
}

expr *try_definition(applier *a, const definition *d, expr *const *arguments) {
    trial t = {a, d, arguments, NULL};
    if (attempt(a->ctx, run_trial, &t) == GMC_OK)
        return t.result;
    if (a->negative)
        blame_negative_occurrence(a, d->source, run_trial, &t);
    else if (a->ctx->error.status == GMC_ERROR_LIMIT && !a->ctx->error.line)
        error_record_offset(a->ctx, d->source, d->first->offset);
    raise_again(a->ctx);
}

/* They depend on the position alone, so that rules share the work of their trials. */
static expr *placeholder(gmc_context *ctx, const parameter *p, uint32_t position) {
    const char name[] = {'#', (char)('0' + position), '\0'};
    switch (p->kind) {
    case GMC_PARAMETER_FORMULA: return expr_named(ctx, GMC_EXPR_LETTER, name, 0);
    case GMC_PARAMETER_RELATION: return expr_named(ctx, GMC_EXPR_RELATION, name, 0);
    case GMC_PARAMETER_NUMBER: return expr_leaf(ctx, GMC_EXPR_NUMBER, 0);
    case GMC_PARAMETER_VARIABLE: return expr_named(ctx, GMC_EXPR_VARIABLE, p->name, 1);
    case GMC_PARAMETER_NOMINAL:
        return expr_unary(GMC_EXPR_NOMINAL, expr_named(ctx, GMC_EXPR_LETTER, name, 0));
    default: return expr_unary(GMC_EXPR_GROUP, expr_named(ctx, GMC_EXPR_RELATION, name, 0));
    }
}

static void try_with_placeholders(applier *a, const definition *d) {
    if (!d || !d->body)
        return;
    expr *arguments[MAX_PARAMETERS];
    for (uint32_t i = 0; i < d->parameter_count; i++)
        arguments[i] = placeholder(a->ctx, &d->parameters[i], i);
    try_definition(a, d, arguments);
}

static void try_rules(applier *a, bool inherited) {
    for (size_t i = 0; i < a->logic->rules.count; i++) {
        const rule *r = a->logic->rules.at[i];
        /* One that calls no other has been tried in the parent. */
        if (r->is_inherited != inherited || (inherited && r->is->is_cheap))
            continue;
        a->is_active[i] = true;
        try_with_placeholders(a, r->is);
        a->is_active[i] = false;
    }
}

void try_logic(gmc_logic *logic) {
    gmc_context *ctx = logic_context(logic);
    applier a = applier_for(ctx, logic);
    a.is_trial = true;
    a.is_active = NEW_ARRAY(scratch(ctx), bool, logic->rules.count);
    try_rules(&a, false);
    try_rules(&a, true);
    for (size_t i = 0; i < logic->requirements.count; i++) {
        try_with_placeholders(&a, &logic->requirements.at[i]->smaller);
        try_with_placeholders(&a, &logic->requirements.at[i]->larger);
    }
    try_with_placeholders(&a, logic->designated);
    map_release(&a.applications);
}
