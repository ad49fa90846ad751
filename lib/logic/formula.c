/* Making and walking formulas. */
#include "logic/formula.h"

#include "base/call.h"
#include "base/progress.h"
#include "expr/spelling.h"
#include "logic/logic.h"

#include <string.h>

DEFINE_REF_AND_UNREF(gmc_formula)

gmc_formula *formula_new(pool *owner, gmc_logic *logic) {
    gmc_formula *f = NEW_OBJECT(owner, gmc_formula);
    f->logic = object_hold(memory_of(f), logic);
    return f;
}

gmc_formula *formula_part(pool *owner, gmc_formula *whole, formula_node *root) {
    gmc_formula *f = formula_new(owner, whole->logic);
    object_hold(memory_of(f), whole);
    f->root = root;
    f->source = whole->source;
    f->is_part = true;
    return f;
}

static formula_node *new_node(gmc_formula *f, gmc_formula_kind kind, const char *name,
                              formula_node *const *operands, size_t count) {
    if (count > INT32_MAX)
        raise_error(logic_context(f->logic), GMC_ERROR_LIMIT, "a group has too many members");
    spend(logic_context(f->logic), 1 + count);
    formula_node *node =
        pool_alloc_raw(memory_of(f), 1, sizeof *node + count * sizeof(formula_node *));
    *node = (formula_node){.name = name, .count = (uint32_t)count, .kind = (uint8_t)kind};
    for (size_t i = 0; i < count; i++) {
        formula_node *operand = node->operands[i] = operands[i];
        operand->is_shared = operand->is_used;
        operand->is_used = true;
        node->has_keyword |= operand->has_keyword;
    }
    return node;
}

formula_node *formula_leaf(gmc_formula *f, gmc_formula_kind kind, const char *name) {
    return new_node(f, kind, name, NULL, 0);
}

formula_node *formula_name(gmc_formula *f, gmc_formula_kind kind, const char *name) {
    formula_node *node = formula_leaf(f, kind, pool_strdup(memory_of(f), name));
    if (kind != GMC_FORMULA_CONSTANT) {
        node->is_quoted = (kind == GMC_FORMULA_RELATION && f->logic->is_mcf) ||
                          grammar_needs_quotes(&f->logic->grammar, name, formula_node_sort(node));
        return node;
    }
    node->number = (uint32_t)expr_keyword_kind(name, strlen(name));
    if (node->number < GMC_EXPR_NULL || node->number > GMC_EXPR_OTHERS)
        raise_error(logic_context(f->logic), GMC_ERROR_NAME,
                    "'%s' is not null, square, identity, diversity, any or others", name);
    return node;
}

formula_node *formula_given(gmc_formula *f, const char *text, expr *meaning) {
    bool is_set = expr_sort(meaning) == GMC_SORT_SET;
    formula_node *node = formula_name(f, is_set ? GMC_FORMULA_LETTER : GMC_FORMULA_RELATION, text);
    node->meaning = expr_hold(memory_of(f), meaning);
    return node;
}

formula_node *formula_number(gmc_formula *f, uint32_t value) {
    formula_node *node = formula_leaf(f, GMC_FORMULA_NUMBER, NULL);
    node->number = value;
    return node;
}

formula_node *formula_group(gmc_formula *f, formula_node *const *relations, size_t count) {
    return new_node(f, GMC_FORMULA_GROUP, NULL, relations, count);
}

formula_node *formula_apply(gmc_formula *f, const rule *r, formula_node *const *operands) {
    formula_node *node =
        new_node(f, GMC_FORMULA_RULE, r->is->name, operands, r->is->parameter_count);
    node->rule = r;
    return node;
}

gmc_sort formula_node_sort(const formula_node *node) {
    switch (node->kind) {
    case GMC_FORMULA_RULE: return node->rule->is->sort;
    case GMC_FORMULA_LETTER: return GMC_SORT_SET;
    case GMC_FORMULA_NUMBER: return GMC_SORT_NUMBER;
    case GMC_FORMULA_GROUP: return GMC_SORT_GROUP;
    default: return GMC_SORT_RELATION;
    }
}

gmc_status gmc_formula_new_named(gmc_logic *logic, gmc_formula_kind kind, const char *name,
                                 gmc_formula **formula) {
    CLEAR_RESULT(formula);
    BEGIN_CALL_ON(logic);
    REQUIRE(ctx, name);
    REQUIRE(ctx, formula);
    if (kind < GMC_FORMULA_LETTER || kind > GMC_FORMULA_CONSTANT)
        raise_error(ctx, GMC_ERROR_MISUSE, "only letters, relations and constants are names");
    if (name[valid_text_size(name, strlen(name))])
        raise_error(ctx, GMC_ERROR_INPUT, "a name is not UTF-8 text");
    gmc_formula *f = formula_new(scratch(ctx), logic);
    f->root = formula_name(f, kind, name);
    *formula = gmc_formula_ref(f);
    return END_CALL();
}

gmc_status gmc_formula_new_number(gmc_logic *logic, uint32_t value, gmc_formula **formula) {
    CLEAR_RESULT(formula);
    BEGIN_CALL_ON(logic);
    REQUIRE(ctx, formula);
    gmc_formula *f = formula_new(scratch(ctx), logic);
    f->root = formula_number(f, value);
    *formula = gmc_formula_ref(f);
    return END_CALL();
}

/* The roots of `operands`, which `f` now keeps alive. */
static formula_node **adopt(gmc_formula *f, gmc_formula *const *operands, size_t count) {
    gmc_context *ctx = logic_context(f->logic);
    if (count)
        REQUIRE(ctx, operands);
    formula_node **roots = NEW_ARRAY(scratch(ctx), formula_node *, count);
    for (size_t i = 0; i < count; i++) {
        spend(ctx, 1);
        REQUIRE_HANDLE(ctx, operands[i]);
        if (operands[i]->logic != f->logic)
            raise_error(ctx, GMC_ERROR_MISUSE, "operand %zu belongs to another logic", i + 1);
        object_hold(memory_of(f), operands[i]);
        roots[i] = operands[i]->root;
    }
    return roots;
}

gmc_status gmc_formula_new_group(gmc_logic *logic, gmc_formula *const *relations, size_t count,
                                 gmc_formula **formula) {
    CLEAR_RESULT(formula);
    BEGIN_CALL_ON(logic);
    REQUIRE(ctx, formula);
    gmc_formula *f = formula_new(scratch(ctx), logic);
    formula_node **roots = adopt(f, relations, count);
    for (size_t i = 0; i < count; i++)
        if (formula_node_sort(roots[i]) != GMC_SORT_RELATION)
            raise_error(ctx, GMC_ERROR_INPUT, "member %zu of a group must be a relation", i + 1);
    f->root = formula_group(f, roots, count);
    *formula = gmc_formula_ref(f);
    return END_CALL();
}

static bool suits(gmc_parameter_kind kind, const formula_node *node) {
    if (kind == GMC_PARAMETER_VARIABLE)
        return node->kind == GMC_FORMULA_LETTER && !node->is_quoted && identifier_size(node->name);
    if (kind == GMC_PARAMETER_NOMINAL)
        return node->kind == GMC_FORMULA_LETTER;
    return formula_node_sort(node) == parameter_sort(kind);
}

gmc_status gmc_formula_new(gmc_logic *logic, const char *rule_name, gmc_formula *const *operands,
                           size_t count, gmc_formula **formula) {
    CLEAR_RESULT(formula);
    BEGIN_CALL_ON(logic);
    REQUIRE(ctx, rule_name);
    REQUIRE(ctx, formula);
    const rule *r = logic_rule(logic, rule_name);
    check_argument_count(ctx, r->is, count);
    gmc_formula *f = formula_new(scratch(ctx), logic);
    formula_node **roots = adopt(f, operands, count);
    for (size_t i = 0; i < count; i++)
        if (!suits(r->is->parameters[i].kind, roots[i]))
            raise_wrong_argument(ctx, r->is, i);
    f->root = formula_apply(f, r, roots);
    *formula = gmc_formula_ref(f);
    return END_CALL();
}

gmc_logic *formula_logic(const gmc_formula *formula) {
    return formula->logic;
}

gmc_logic *gmc_formula_logic(const gmc_formula *formula) {
    return formula ? formula->logic : NULL;
}

gmc_formula_kind gmc_formula_get_kind(const gmc_formula *formula) {
    return formula ? (gmc_formula_kind)formula->root->kind : GMC_FORMULA_GROUP;
}

gmc_sort gmc_formula_get_sort(const gmc_formula *formula) {
    return formula ? formula_node_sort(formula->root) : GMC_SORT_SET;
}

const char *gmc_formula_name(const gmc_formula *formula) {
    return formula ? formula->root->name : NULL;
}

uint32_t gmc_formula_number(const gmc_formula *formula) {
    return formula && formula->root->kind == GMC_FORMULA_NUMBER ? formula->root->number : 0;
}

size_t gmc_formula_operand_count(const gmc_formula *formula) {
    return formula ? formula->root->count : 0;
}

gmc_status gmc_formula_operand(gmc_formula *formula, size_t index, gmc_formula **operand) {
    CLEAR_RESULT(operand);
    BEGIN_CALL_ON(formula);
    REQUIRE(ctx, operand);
    if (index >= formula->root->count)
        raise_error(ctx, GMC_ERROR_MISUSE, "the formula has no operand number %zu", index);
    *operand = gmc_formula_ref(formula_part(scratch(ctx), formula, formula->root->operands[index]));
    return END_CALL();
}

const char *gmc_formula_source(const gmc_formula *formula) {
    if (!formula || !formula->source || formula->is_part)
        return NULL;
    return formula->source->text + strspn(formula->source->text, " \t");
}

typedef VEC(const formula_node *) node_stack;

/* Walks a parsed formula in the order of its text. */
static const formula_node *next_node(gmc_context *ctx, node_stack *stack) {
    if (!stack->count)
        return NULL;
    const formula_node *node = vec_pop(stack);
    spend(ctx, 1);
    for (uint32_t i = node->count; i-- > 0;)
        vec_push(scratch(ctx), stack, node->operands[i]);
    return node;
}

const keyword_use *formula_keywords(gmc_formula *formula, size_t *count) {
    gmc_context *ctx = logic_context(formula->logic);
    if (formula->source && formula->root->has_keyword && !formula->keywords.count) {
        keyword_vec found = {0};
        node_stack stack = {0};
        vec_push(scratch(ctx), &stack, formula->root);
        for (const formula_node *node; (node = next_node(ctx, &stack));) {
            if (!node->is_keyword)
                continue;
            const char *text = formula->source->text + node->offset;
            const symbol *word = grammar_find(&formula->logic->grammar, text, word_size(text));
            vec_push(memory_of(formula), &found,
                     (keyword_use){word->text, formula_node_sort(node), node->offset});
        }
        formula->keywords = found;
    }
    *count = formula->keywords.count;
    return formula->keywords.at;
}

void formula_blame_offset(const gmc_formula *formula, size_t offset) {
    error_record_offset(logic_context(formula->logic), formula->source, offset);
}

void formula_blame_name(gmc_formula *formula, const expr *name) {
    gmc_context *ctx = logic_context(formula->logic);
    int kind = expr_sort(name) == GMC_SORT_SET ? GMC_FORMULA_LETTER : GMC_FORMULA_RELATION;
    node_stack stack = {0};
    if (formula->source)
        vec_push(scratch(ctx), &stack, formula->root);
    for (const formula_node *node; (node = next_node(ctx, &stack));) {
        if (node->kind == kind && strcmp(node->name, expr_name(name)) == 0 &&
            (kind == GMC_FORMULA_LETTER || name->number == NAME_IS_QUOTED || !node->is_quoted)) {
            formula_blame_offset(formula, node->offset);
            return;
        }
    }
}
