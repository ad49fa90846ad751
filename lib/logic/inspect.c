/* What a logic says of itself. */
#include "logic/logic.h"

#include "base/call.h"
#include "logic/formula.h"

#include <string.h>

DEFINE_REF_AND_UNREF(gmc_logic)

const char *logic_name(const gmc_logic *logic) {
    return logic->name;
}

int64_t logic_identity(const gmc_logic *logic) {
    return logic->identity;
}

static bool is_shipped_as(const gmc_logic *logic, const char *name) {
    return logic->shipped_text && strcmp(logic->name, name) == 0;
}

static const gmc_logic *shipped_ancestor(const gmc_logic *logic, const char *name) {
    for (size_t i = 0; i < logic->ancestors.count; i++)
        if (is_shipped_as(logic->ancestors.at[i], name))
            return logic->ancestors.at[i];
    return is_shipped_as(logic, name) ? logic : NULL;
}

bool logic_descends_from(const gmc_logic *logic, const char *name) {
    return shipped_ancestor(logic, name);
}

bool logic_keeps_rule(const gmc_logic *logic, const char *ancestor, const char *name) {
    const gmc_logic *origin = shipped_ancestor(logic, ancestor);
    const rule *original = origin ? logic_find_rule(origin, name, strlen(name)) : NULL;
    return original && definitions_agree(original->is, logic_rule(logic, name)->is);
}

expr *logic_others(gmc_logic *logic) {
    return logic->others;
}

size_t logic_condition_count(const gmc_logic *logic) {
    return logic->requirements.count;
}

const condition *logic_condition(const gmc_logic *logic, size_t index) {
    return &logic->requirements.at[index]->condition;
}

const rule *logic_rule(const gmc_logic *logic, const char *name) {
    const rule *r = logic_find_rule(logic, name, strlen(name));
    if (!r)
        raise_error(logic_context(logic), GMC_ERROR_NAME, "the logic %s has no rule '%s'%s",
                    logic->name, name, names_suggest(&logic->rule_names, name));
    return r;
}

gmc_context *gmc_logic_context(const gmc_logic *logic) {
    return context_of(logic);
}

const char *gmc_logic_name(const gmc_logic *logic) {
    return logic ? logic->name : NULL;
}

size_t gmc_logic_condition_count(const gmc_logic *logic) {
    return logic ? logic_condition_count(logic) : 0;
}

const char *gmc_logic_condition_text(const gmc_logic *logic, size_t index) {
    return index < gmc_logic_condition_count(logic) ? logic_condition(logic, index)->text : NULL;
}

size_t gmc_logic_rule_count(const gmc_logic *logic) {
    return logic ? logic->rules.count : 0;
}

size_t gmc_logic_find_rule(const gmc_logic *logic, const char *name) {
    const rule *r = logic && name ? logic_find_rule(logic, name, strlen(name)) : NULL;
    return r ? r->index : SIZE_MAX;
}

static const rule *rule_at(const gmc_logic *logic, size_t index) {
    static const definition NOTHING;
    static const rule NO_RULE = {.is = &NOTHING};
    return index < gmc_logic_rule_count(logic) ? logic->rules.at[index] : &NO_RULE;
}

static parameter parameter_at(const gmc_logic *logic, size_t index, size_t position) {
    const definition *d = rule_at(logic, index)->is;
    return position < d->parameter_count ? d->parameters[position] : (parameter){0};
}

const char *gmc_logic_rule_name(const gmc_logic *logic, size_t index) {
    return rule_at(logic, index)->is->name;
}

gmc_sort gmc_logic_rule_sort(const gmc_logic *logic, size_t index) {
    return rule_at(logic, index)->is->sort;
}

bool gmc_logic_rule_is_inherited(const gmc_logic *logic, size_t index) {
    return rule_at(logic, index)->is_inherited;
}

size_t gmc_logic_rule_parameter_count(const gmc_logic *logic, size_t index) {
    return rule_at(logic, index)->is->parameter_count;
}

const char *gmc_logic_rule_parameter_name(const gmc_logic *logic, size_t index, size_t position) {
    return parameter_at(logic, index, position).name;
}

gmc_parameter_kind gmc_logic_rule_parameter_kind(const gmc_logic *logic, size_t index,
                                                 size_t position) {
    return parameter_at(logic, index, position).kind;
}

const char *gmc_logic_rule_notation(const gmc_logic *logic, size_t index, size_t position) {
    const rule *r = rule_at(logic, index);
    return position < r->notations.count ? r->notations.at[position]->pattern : NULL;
}

static formula_node *stand_in(gmc_formula *f, const parameter *p) {
    if (p->kind == GMC_PARAMETER_NUMBER)
        return formula_number(f, 2);
    bool is_set = parameter_sort(p->kind) == GMC_SORT_SET;
    formula_node *name =
        formula_given(f, p->name,
                      expr_named(logic_context(f->logic),
                                 is_set ? GMC_EXPR_LETTER : GMC_EXPR_RELATION, p->name, 0));
    return p->kind == GMC_PARAMETER_GROUP ? formula_group(f, &name, 1) : name;
}

gmc_status gmc_logic_rule_formula(gmc_logic *logic, size_t index, gmc_formula **formula) {
    CLEAR_RESULT(formula);
    BEGIN_CALL_ON(logic);
    REQUIRE(ctx, formula);
    if (index >= logic->rules.count)
        raise_error(ctx, GMC_ERROR_MISUSE, "the logic %s has no rule number %zu", logic->name,
                    index);
    const rule *r = logic->rules.at[index];
    gmc_formula *f = formula_new(scratch(ctx), logic);
    formula_node *operands[MAX_PARAMETERS];
    for (uint32_t i = 0; i < r->is->parameter_count; i++)
        operands[i] = stand_in(f, &r->is->parameters[i]);
    f->root = formula_apply(f, r, operands);
    *formula = gmc_formula_ref(f);
    return END_CALL();
}
