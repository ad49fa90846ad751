/* Resolves the names of letters and relations in a model. */
#include "eval/lower.h"

#include "base/call.h"
#include "base/stack.h"
#include "logic/convert.h"

[[noreturn]] static void blame(lowering *l, gmc_status status, const expr *name,
                               const char *message) {
    error_record_message(l->ctx, status, message);
    if (l->origin)
        formula_blame_name(l->origin, name);
    raise_again(l->ctx);
}

[[noreturn]] static void raise_unknown(lowering *l, const expr *name) {
    bool is_letter = name->kind == GMC_EXPR_LETTER;
    const names *known = is_letter ? &l->model->letters : &l->model->relations;
    const char *noun = is_letter ? "letter" : "relation";
    const char *hint = names_count(known) ? names_suggest(known, expr_name(name)) : "; it has none";
    if (!is_letter && l->model->has_action_labels)
        hint = pool_format(scratch(l->ctx), "%s (quote an action that may never occur)", hint);
    blame(l, GMC_ERROR_NAME, name,
          pool_format(scratch(l->ctx), "the model has no %s '%s'%s", noun, expr_name(name), hint));
}

expr *lower_letter(lowering *l, expr *letter, const expr *scope) {
    expr *value = scope_lookup(scope, letter);
    if (value)
        return value;
    uint32_t index = model_find_letter(l->model, expr_name(letter));
    if (index == NO_INDEX)
        raise_unknown(l, letter);
    return expr_leaf(l->ctx, EXPR_ATOM, index);
}

static void check_arity(lowering *l, const expr *name, uint32_t actual, uint32_t wanted) {
    if (actual && actual != wanted)
        blame(l, GMC_ERROR_INPUT, name,
              pool_format(scratch(l->ctx),
                          "the relation '%s' has arity %u, but is used with arity %u",
                          expr_name(name), actual, wanted));
}

/* NO_INDEX for an action that never occurs. */
static uint32_t find_relation(lowering *l, const expr *name, uint32_t arity) {
    uint32_t index = model_find_relation(l->model, expr_name(name));
    if (index != NO_INDEX)
        check_arity(l, name, l->model->relation_infos.at[index].arity, arity);
    else if (l->model->has_action_labels && name->number == NAME_IS_QUOTED)
        add_warning(l->ctx, "the action '%s' does not occur in the model", expr_name(name));
    else
        raise_unknown(l, name);
    return index;
}

expr *lower_tuples(lowering *l, expr *name, uint32_t arity, const expr *scope) {
    if (scope_lookup(scope, name))
        check_arity(l, name, 2, arity);
    uint32_t index = find_relation(l, name, arity);
    return index != NO_INDEX && l->model->relation_infos.at[index].arity
               ? expr_leaf(l->ctx, EXPR_TUPLES, index)
               : NULL;
}

/* The number of a relation that the model need not have. */
static uint32_t number_of(lowering *l, const expr *name) {
    uint32_t index = model_find_relation(l->model, expr_name(name));
    return index != NO_INDEX
               ? index
               : names_count(&l->model->relations) +
                     names_add(&l->new_relations, expr_name(name), name->payload_size);
}

static expr *one_label(lowering *l, uint32_t index) {
    return make_indexed(l->ctx, EXPR_EDGES, false, &index, index != NO_INDEX);
}

DEEPER3(expr *, label_set, lowering *, expr *, expr *)

/* A long chain of unions is gathered at once, not level by level. */
static expr *union_of_label_sets(lowering *l, const expr *r, expr *scope) {
    pool *p = scratch(l->ctx);
    expr_vec pending = {0};
    expr_vec sets = {0};
    map seen = {.memory = p};
    for (uint32_t i = 0; i < r->count; i++)
        vec_push(p, &pending, r->operands[i]);
    for (size_t next = 0; next < pending.count; next++) {
        expr *part = pending.at[next];
        if (r->kind == GMC_EXPR_OTHERS) {
            vec_push(p, &sets, one_label(l, number_of(l, part)));
        } else if (part->kind != GMC_EXPR_UNION) {
            vec_push(p, &sets, label_set(l, part, scope));
        } else if (!map_get(&seen, part, NULL)) {
            map_put(&seen, part, NULL, part);
            for (uint32_t i = 0; i < part->count; i++)
                vec_push(p, &pending, part->operands[i]);
        }
    }
    return labels_union(l->ctx, sets.at, sets.count);
}

static expr *label_set(lowering *l, expr *r, expr *scope) {
    if (stack_is_low(l->ctx))
        return label_set_deeper(l->ctx, l, r, scope);
    if (r->kind == GMC_EXPR_RELATION)
        return one_label(l, scope_lookup(scope, r) ? number_of(l, r) : find_relation(l, r, 2));
    expr *labels = map_get(&l->labels, r, scope);
    if (labels)
        return labels;
    labels = union_of_label_sets(l, r, scope);
    return map_put(
        &l->labels, r, scope,
        r->kind == GMC_EXPR_UNION || r->kind == GMC_EXPR_NULL ? labels : labels_complement(labels));
}

/* A closure stays a closure: its pairs are never listed. */
static expr *unplain_relation(lowering *l, uint32_t index) {
    const relation_info *info = &l->model->relation_infos.at[index];
    if (info->is_classes)
        return make_indexed(l->ctx, EXPR_CLASSES, false, &index, 1);
    expr *r = one_label(l, index);
    if (info->closure & CLOSE_SYMMETRIC)
        r = make_union(l->ctx, (expr *[]){r, expr_unary(GMC_EXPR_CONVERSE, r)}, 2);
    if (info->closure & CLOSE_TRANSITIVE)
        return info->closure & CLOSE_REFLEXIVE ? make_star(r) : make_compose(r, make_star(r));
    return info->closure & CLOSE_REFLEXIVE
               ? make_union(l->ctx, (expr *[]){expr_leaf(l->ctx, GMC_EXPR_IDENTITY, 0), r}, 2)
               : r;
}

/* The stored pairs of `labels`, but for those in `taken`. */
static expr *plain_relations(lowering *l, expr *labels, index_vec *taken) {
    uint32_t count = names_count(&l->model->relations);
    if (taken->count || l->new_relations.entries.count) {
        for (uint32_t i = 0; i < names_count(&l->new_relations) && !labels->number; i++)
            vec_push(scratch(l->ctx), taken, count + i);
        expr *left_out[] = {labels_complement(labels),
                            make_indexed(l->ctx, EXPR_EDGES, false, taken->at, taken->count)};
        labels = labels_complement(labels_union(l->ctx, left_out, 2));
    }
    size_t listed = expr_index_count(labels);
    while (listed > 0 && expr_indices(labels)[listed - 1] >= count)
        listed--;
    if (listed == (labels->number ? count : 0))
        return expr_leaf(l->ctx, GMC_EXPR_NULL, 0);
    if (listed == expr_index_count(labels))
        return labels;
    return expr_intern(l->ctx, EXPR_EDGES, labels->number, expr_indices(labels),
                       listed * sizeof(uint32_t), NULL, 0);
}

static bool is_unplain(const lowering *l, uint32_t index) {
    if (index >= l->model->relation_infos.count)
        return false;
    const relation_info *info = &l->model->relation_infos.at[index];
    return info->is_classes || info->closure;
}

expr *lower_named_relations(lowering *l, expr *r, expr *scope) {
    pool *p = scratch(l->ctx);
    expr *labels = label_set(l, r, scope);
    expr_vec parts = {0};
    index_vec taken = {0};
    for (uint32_t i = 1; i < scope->count; i += 2) {
        const expr *name = scope->operands[i];
        if (name->kind != GMC_EXPR_RELATION || !labels_contain(labels, number_of(l, name)))
            continue;
        vec_push(p, &taken, number_of(l, name));
        vec_push(p, &parts, scope->operands[i + 1]);
    }
    size_t replaced = taken.count;
    const index_vec *unplain = &l->model->unplain_relations;
    const uint32_t *candidates = labels->number ? unplain->at : expr_indices(labels);
    for (size_t i = 0; i < (labels->number ? unplain->count : expr_index_count(labels)); i++) {
        uint32_t index = candidates[i];
        bool counts = is_unplain(l, index) && labels_contain(labels, index);
        for (size_t k = 0; k < replaced; k++)
            counts &= taken.at[k] != index;
        if (!counts)
            continue;
        vec_push(p, &taken, index);
        vec_push(p, &parts, unplain_relation(l, index));
    }
    expr *plain = parts.count && !labels->number && taken.count == expr_index_count(labels)
                      ? NULL
                      : plain_relations(l, labels, &taken);
    if (plain)
        vec_push(p, &parts, plain);
    expr *result = make_union(l->ctx, parts.at, parts.count);
    vec_release(p, &parts);
    vec_release(p, &taken);
    return result;
}
