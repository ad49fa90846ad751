/* The converter: from a formula to its neat expression, by the logic's rules. */
#include "logic/formula.h"

#include "base/progress.h"
#include "base/stack.h"
#include "logic/apply.h"

struct converter {
    applier applier;
    gmc_context *ctx;
    bool remembers_all; /* and not only the nodes that are shared */
    map converted;      /* by node and scope */
    map bindings;       /* by outer scope and letter */
    const binding *scope;
    map meanings;           /* of letters, in `scope` */
    const formula_node *at; /* the node that an error is about */
};

static converter converter_for(gmc_logic *logic) {
    gmc_context *ctx = logic_context(logic);
    const map empty = {.memory = scratch(ctx)};
    return (converter){.applier = applier_for(ctx, logic),
                       .ctx = ctx,
                       .converted = empty,
                       .bindings = empty,
                       .meanings = empty};
}

converter *converter_new(gmc_logic *logic) {
    converter *c = NEW(scratch(logic_context(logic)), converter);
    *c = converter_for(logic);
    c->remembers_all = true;
    return c;
}

static int64_t depth_of(const binding *scope) {
    return scope ? scope->variable->number : 0;
}

static expr *meaning_of(const converter *c, expr *letter) {
    expr *meaning = c->scope ? map_get(&c->meanings, letter, NULL) : NULL;
    return meaning ? meaning : letter;
}

static void enter(converter *c, const binding *inner) {
    map_put(&c->meanings, inner->letter, NULL, inner->variable);
    c->scope = inner;
}

static void move_to(converter *c, const binding *scope) {
    VEC(const binding *) path = {0};
    while (c->scope != scope) {
        spend(c->ctx, 1);
        if (!scope || (c->scope && depth_of(c->scope) >= depth_of(scope))) {
            map_put(&c->meanings, c->scope->letter, NULL, c->scope->shadowed);
            c->scope = c->scope->outer;
        } else {
            vec_push(scratch(c->ctx), &path, scope);
            scope = scope->outer;
        }
    }
    while (path.count)
        enter(c, vec_pop(&path));
    vec_release(scratch(c->ctx), &path);
}

static void bind(converter *c, const char *name) {
    expr *letter = expr_named(c->ctx, GMC_EXPR_LETTER, name, 0);
    binding *inner = map_get(&c->bindings, c->scope, letter);
    if (!inner) {
        expr *variable = expr_named(c->ctx, GMC_EXPR_VARIABLE, name, depth_of(c->scope) + 1);
        inner = NEW(scratch(c->ctx), binding);
        *inner = (binding){c->scope, letter, variable, meaning_of(c, letter)};
        map_put(&c->bindings, c->scope, letter, inner);
    }
    enter(c, inner);
}

static void bind_variables(converter *c, const formula_node *node) {
    for (uint32_t i = 0; i < node->count; i++)
        if (node->rule->is->parameters[i].kind == GMC_PARAMETER_VARIABLE)
            bind(c, node->operands[i]->name);
}

const binding *converter_scope_inside(converter *c, const formula_node *node,
                                      const binding *outer) {
    if (node->kind != GMC_FORMULA_RULE || !node->rule->is->binds)
        return outer;
    move_to(c, outer);
    bind_variables(c, node);
    return c->scope;
}

DEEPER3(expr *, unbind, map *, expr *, const binding *)

/* Gives the free occurrences of a variable the meaning that its name has outside. */
static expr *unbind(map *done, expr *e, const binding *b) {
    if (stack_is_low(e->ctx))
        return unbind_deeper(e->ctx, done, e, b);
    if (e == b->variable)
        return b->shadowed;
    if (!expr_occurrence(e, b->variable))
        return e;
    expr *known = map_get(done, e, b);
    if (known)
        return known;
    expr **operands = NEW_ARRAY(done->memory, expr *, e->count);
    for (uint32_t i = 0; i < e->count; i++)
        operands[i] = unbind(done, e->operands[i], b);
    return map_put(done, e, b, expr_rebuild(e, operands));
}

/* The rule of the node in the converter's logic, which may not be the formula's. */
static const rule *rule_for(const converter *c, const formula_node *node) {
    const gmc_logic *logic = c->applier.logic;
    const rule *own = node->rule;
    if (own->index < logic->rules.count && logic->rules.at[own->index] == own)
        return own;
    const rule *r = logic_rule(logic, own->is->name);
    if (!signatures_match(r->is, own->is))
        raise_error(c->ctx, GMC_ERROR_INPUT, "the formula uses %s, but the logic %s has %s",
                    signature_text(scratch(c->ctx), own->is), logic->name,
                    signature_text(scratch(c->ctx), r->is));
    return r;
}

DEEPER2(expr *, convert, converter *, const formula_node *)

static expr *convert_argument(converter *c, const formula_node *node, gmc_parameter_kind kind) {
    if (kind == GMC_PARAMETER_VARIABLE)
        return meaning_of(c, expr_named(c->ctx, GMC_EXPR_LETTER, node->name, 0));
    expr *value = convert(c, node);
    return kind == GMC_PARAMETER_NOMINAL ? expr_unary(GMC_EXPR_NOMINAL, value) : value;
}

static expr *convert_application(converter *c, const formula_node *node) {
    const definition *d = node->rule->is;
    const binding *outer = c->scope;
    if (d->binds)
        bind_variables(c, node);
    for (uint32_t i = 0; i < node->count; i++)
        applier_push(&c->applier, convert_argument(c, node->operands[i], d->parameters[i].kind));
    c->at = node;
    expr *result = apply_rule(&c->applier, rule_for(c, node));
    if (d->binds) {
        map done = {.memory = scratch(c->ctx)};
        for (const binding *b = c->scope; b != outer; b = b->outer)
            result = unbind(&done, result, b);
        move_to(c, outer);
    }
    return result;
}

static expr *convert_group(converter *c, const formula_node *node) {
    expr **members = NEW_ARRAY(scratch(c->ctx), expr *, node->count);
    for (uint32_t i = 0; i < node->count; i++)
        members[i] = convert(c, node->operands[i]);
    return expr_make(c->ctx, GMC_EXPR_GROUP, members, node->count);
}

static expr *convert_letter(converter *c, const formula_node *node) {
    expr *letter = expr_named(c->ctx, GMC_EXPR_LETTER, node->name, 0);
    if (node->is_quoted)
        return letter;
    expr *meaning = meaning_of(c, letter);
    if (meaning == letter && c->applier.logic->is_mcf) {
        c->at = node;
        raise_error(c->ctx, GMC_ERROR_NAME, "the variable %s is not bound by a mu or nu",
                    node->name);
    }
    return unless_hidden(&c->applier, meaning, node->offset);
}

static expr *convert_leaf(converter *c, const formula_node *node) {
    if (node->meaning)
        return node->meaning;
    switch (node->kind) {
    case GMC_FORMULA_LETTER: return convert_letter(c, node);
    case GMC_FORMULA_RELATION:
        return expr_named(c->ctx, GMC_EXPR_RELATION, node->name,
                          node->is_quoted ? NAME_IS_QUOTED : 0);
    case GMC_FORMULA_NUMBER: return expr_leaf(c->ctx, GMC_EXPR_NUMBER, node->number);
    default:
        return node->number == GMC_EXPR_OTHERS ? c->applier.logic->others
                                               : expr_leaf(c->ctx, (int)node->number, 0);
    }
}

static expr *convert(converter *c, const formula_node *node) {
    if (node->kind != GMC_FORMULA_RULE && node->kind != GMC_FORMULA_GROUP)
        return convert_leaf(c, node);
    if (stack_is_low(c->ctx))
        return convert_deeper(c->ctx, c, node);
    spend(c->ctx, 1);
    bool is_remembered = node->is_shared || c->remembers_all;
    expr *result = is_remembered ? map_get(&c->converted, node, c->scope) : NULL;
    if (result)
        return result;
    result = node->kind == GMC_FORMULA_RULE ? convert_application(c, node) : convert_group(c, node);
    return is_remembered ? map_put(&c->converted, node, c->scope, result) : result;
}

expr *converter_convert(converter *c, const formula_node *node, const binding *scope) {
    move_to(c, scope);
    return convert(c, node);
}

typedef struct conversion {
    converter converter;
    const formula_node *root;
    expr *result;
} conversion;

static void run_conversion(void *argument) {
    conversion *job = argument;
    if (job->converter.converted.count)
        map_release(&job->converter.converted);
    job->result = converter_convert(&job->converter, job->root, NULL);
}

[[noreturn]] static void blame(conversion *job, const source *s) {
    converter *c = &job->converter;
    const error_record *error = &c->ctx->error;
    bool is_about_text = error->status != GMC_ERROR_MEMORY && error->status != GMC_ERROR_TIMEOUT &&
                         error->status != GMC_ERROR_INTERRUPTED;
    if (s && c->at && !error->line && is_about_text)
        error_record_offset(c->ctx, s, c->at->offset);
    if (s && c->applier.negative)
        blame_negative_occurrence(&c->applier, s, run_conversion, job);
    raise_again(c->ctx);
}

static expr *convert_in(gmc_formula *f, gmc_logic *logic) {
    gmc_context *ctx = logic_context(f->logic);
    if (logic == f->logic && f->converted)
        return f->converted;
    conversion job = {converter_for(logic), f->root, NULL};
    if (attempt(ctx, run_conversion, &job) != GMC_OK)
        blame(&job, f->source);
    if (logic == f->logic)
        f->converted = expr_hold(memory_of(f), job.result);
    return job.result;
}

expr *formula_convert_any(gmc_formula *f) {
    return convert_in(f, f->logic);
}

expr *formula_convert(gmc_formula *formula, gmc_logic *logic) {
    if (formula_node_sort(formula->root) != GMC_SORT_SET)
        raise_error(logic_context(formula->logic), GMC_ERROR_MISUSE,
                    "a formula is needed, not a relation, a number or a group");
    return convert_in(formula, logic);
}

gmc_status gmc_formula_convert(gmc_formula *formula, gmc_expr **result) {
    CLEAR_RESULT(result);
    BEGIN_CALL_ON(formula);
    REQUIRE(ctx, result);
    *result = gmc_expr_ref(formula_convert_any(formula));
    return END_CALL();
}
