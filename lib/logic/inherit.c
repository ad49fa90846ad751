/* What a logic takes over from its parents. */
#include "logic/logic.h"

#include "base/call.h"
#include "base/progress.h"

#include <string.h>

rule *logic_add_rule(gmc_logic *logic, const definition *d) {
    pool *memory = memory_of(logic);
    rule *r = NEW(memory, rule);
    *r = (rule){.is = d, .index = names_add(&logic->rule_names, d->name, strlen(d->name))};
    vec_push(memory, &logic->rules, r);
    return r;
}

static const char *describe_arity(gmc_context *ctx, uint32_t arity) {
    return arity ? pool_format(scratch(ctx), "a relation of arity %u", arity) : "a letter";
}

void logic_declare(gmc_logic *logic, const char *name, uint32_t arity, const cursor *blame) {
    gmc_context *ctx = logic_context(logic);
    uint32_t index = names_add(&logic->declared_names, name, strlen(name));
    if (index == logic->declarations.count) {
        expr *named = expr_named(ctx, arity ? GMC_EXPR_RELATION : GMC_EXPR_LETTER, name, 0);
        vec_push(memory_of(logic), &logic->declarations,
                 (declaration){expr_hold(memory_of(logic), named), arity});
    } else if (logic->declarations.at[index].arity != arity) {
        cursor_raise(blame, GMC_ERROR_INPUT, "'%s' is declared both as %s and as %s", name,
                     describe_arity(ctx, logic->declarations.at[index].arity),
                     describe_arity(ctx, arity));
    }
}

static void add_ancestor(gmc_logic *logic, gmc_logic *ancestor, const cursor *blame) {
    spend(logic_context(logic), logic->ancestors.count);
    for (size_t i = 0; i < logic->ancestors.count; i++)
        if (logic->ancestors.at[i] == ancestor)
            return;
    if (logic->ancestors.count == MAX_ANCESTORS)
        cursor_raise(blame, GMC_ERROR_LIMIT, "a logic has at most %d ancestors", MAX_ANCESTORS);
    vec_push(memory_of(logic), &logic->ancestors, ancestor);
}

static void inherit_rule(gmc_logic *logic, const definition *d, const cursor *blame) {
    gmc_context *ctx = logic_context(logic);
    spend(ctx, 1);
    rule *r = logic_find_rule(logic, d->name, strlen(d->name));
    if (!r)
        logic_add_rule(logic, d)->is_inherited = true;
    else if (!signatures_match(r->is, d))
        cursor_raise(blame, GMC_ERROR_INPUT, "the parents disagree: one has %s, and another %s",
                     signature_text(scratch(ctx), r->is), signature_text(scratch(ctx), d));
    else if (!definitions_agree(r->is, d))
        r->is_disputed = true;
}

static void inherit_requirements(gmc_logic *logic, const gmc_logic *parent) {
    size_t known = logic->requirements.count;
    for (size_t i = 0; i < parent->requirements.count; i++) {
        const requirement *wanted = parent->requirements.at[i];
        spend(logic_context(logic), known + 1);
        size_t j = 0;
        while (j < known &&
               !definitions_agree(&logic->requirements.at[j]->smaller, &wanted->smaller))
            j++;
        if (j == known)
            vec_push(memory_of(logic), &logic->requirements, wanted);
    }
}

void logic_inherit(gmc_logic *logic, gmc_logic *parent, const cursor *blame) {
    for (size_t i = 0; i < logic->parents.count; i++)
        if (logic->parents.at[i] == parent)
            return;
    vec_push(memory_of(logic), &logic->parents, object_hold(memory_of(logic), parent));
    for (size_t i = 0; i < parent->ancestors.count; i++)
        add_ancestor(logic, parent->ancestors.at[i], blame);
    add_ancestor(logic, parent, blame);
    logic->is_mcf |= parent->is_mcf;

    for (size_t i = 0; i < parent->rules.count; i++)
        inherit_rule(logic, parent->rules.at[i]->is, blame);
    for (size_t i = 0; i < parent->declarations.count; i++)
        logic_declare(logic, expr_name(parent->declarations.at[i].name),
                      parent->declarations.at[i].arity, blame);
    inherit_requirements(logic, parent);
    if (!logic->designated)
        logic->designated = parent->designated;
    else if (parent->designated && !definitions_agree(logic->designated, parent->designated))
        logic->is_designated_disputed = true;
}

void logic_inherit_notations(gmc_logic *logic, const cursor *blame) {
    for (size_t i = 0; i < logic->parents.count; i++) {
        const grammar *g = &logic->parents.at[i]->grammar;
        for (size_t j = 0; j < g->by_shape.count; j++) {
            notation wanted = *g->by_shape.at[j];
            const char *name = wanted.rule->is->name;
            wanted.source = blame->source;
            wanted.offset = blame->at->offset;
            if (wanted.pattern)
                grammar_add(&logic->grammar, logic_find_rule(logic, name, strlen(name)), &wanted);
        }
    }
}

void logic_check_settled(const gmc_logic *logic, const cursor *blame) {
    buffer disputed = {.memory = scratch(blame->ctx)};
    for (size_t i = 0; i < logic->rules.count; i++)
        if (logic->rules.at[i]->is_disputed)
            buffer_format(&disputed, ", '%s'", logic->rules.at[i]->is->name);
    if (logic->is_designated_disputed)
        buffer_put(&disputed, ", 'designated'");
    if (disputed.size)
        cursor_raise(blame, GMC_ERROR_INPUT,
                     "the parents disagree on %s; %s must settle that with its own definition",
                     buffer_string(&disputed) + strlen(", "), logic->name);
}
