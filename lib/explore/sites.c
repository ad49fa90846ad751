/* Ties neat expressions back to the user's subformulas. A rule's result holds its converted
 * arguments as they are, so this needs to know nothing of the rule. */
#include "explore/topic.h"

#include "base/call.h"
#include "base/progress.h"
#include "base/text.h"
#include "logic/formula.h"

#include <string.h>

enum { MAX_TEXT = 240, MAX_SHOWN_NODES = 40 };

void visit_parts(expr *e, bool (*visit)(void *user, expr *part), void *user) {
    pool *p = scratch(e->ctx);
    map seen = {.memory = p};
    expr_vec waiting = {0};
    vec_push(p, &waiting, e);
    while (waiting.count) {
        expr *part = vec_pop(&waiting);
        spend(p->ctx, 2);
        if (map_get(&seen, part, NULL))
            continue;
        map_put(&seen, part, NULL, part);
        for (uint32_t i = visit(user, part) ? part->count : 0; i > 0; i--)
            vec_push(p, &waiting, part->operands[i - 1]);
    }
    vec_release(p, &waiting);
    map_release(&seen);
}

/* A node whose operands are yet to be made parts of `owner`. */
typedef struct errand {
    const formula_node *node;
    const binding *scope;
    site *owner;
} errand;

typedef struct site_builder {
    subject *s;
    converter *converter;
    map known;
    VEC(errand) errands;
} site_builder;

static site *site_for(site_builder *b, const formula_node *node, const binding *scope) {
    site *made = map_get(&b->known, node, scope);
    if (made)
        return made;
    world *w = &b->s->w;
    made = NEW(w->memory, site);
    *made = (site){node, world_keep(w, converter_convert(b->converter, node, scope)), NULL};
    if (expr_sort(made->e) == GMC_SORT_SET)
        vec_push(scratch(w->ctx), &b->errands, (errand){node, scope, made});
    return map_put(&b->known, node, scope, made);
}

static void add_operands(site_builder *b, errand job) {
    const formula_node *node = job.node;
    const binding *scope = converter_scope_inside(b->converter, node, job.scope);
    for (uint32_t i = 0; i < node->count; i++) {
        const formula_node *operand = node->operands[i];
        spend(b->s->w.ctx, 8);
        if (operand->kind == GMC_FORMULA_NUMBER ||
            (node->kind == GMC_FORMULA_RULE &&
             node->rule->is->parameters[i].kind == GMC_PARAMETER_VARIABLE))
            continue;
        site *part = site_for(b, operand, scope);
        if (site_part(b->s, job.owner, part->e))
            continue;
        map_put(&b->s->parts, job.owner, part->e, part);
        if (expr_sort(part->e) != GMC_SORT_SET)
            vec_push(scratch(b->s->w.ctx), &b->errands, (errand){operand, scope, job.owner});
    }
}

static bool keep_given_set(void *user, expr *part) {
    subject *s = user;
    if (part->kind == EXPR_GIVEN) {
        world_given(&s->w, (gmc_set *)(intptr_t)part->number);
        s->has_given_sets = true;
    }
    return true;
}

site *sites_build(subject *s, gmc_logic *logic) {
    site_builder b = {s, converter_new(logic), {.memory = scratch(s->w.ctx)}, {0}};
    site *whole = site_for(&b, s->formula->root, NULL);
    while (b.errands.count)
        add_operands(&b, vec_pop(&b.errands));
    visit_parts(whole->e, keep_given_set, s);
    return whole;
}

static const char *shortened(pool *p, buffer *text) {
    if (text->size > MAX_TEXT) {
        for (text->size = MAX_TEXT; continues_character(text->data[text->size]);)
            text->size--;
        buffer_put(text, "…");
    }
    return pool_strdup(p, buffer_string(text));
}

const char *site_text(subject *s, site *at) {
    if (!at->text) {
        buffer text = {.memory = scratch(s->w.ctx)};
        formula_print(&text, s->formula->logic, at->node, MAX_TEXT);
        at->text = shortened(s->w.memory, &text);
    }
    return at->text;
}

/* `*room` bounds the depth too. The only given sets in a formula are those that fairness adds. */
static expr *abridged(expr *e, int *room) {
    if (e->kind == EXPR_GIVEN)
        return expr_named(e->ctx, GMC_EXPR_LETTER, "fair", 0);
    gmc_sort sort = expr_sort(e);
    if (!e->count || e->kind == GMC_EXPR_OTHERS)
        return e;
    if (--*room < 0 && sort <= GMC_SORT_RELATION)
        return expr_named(e->ctx, sort == GMC_SORT_SET ? GMC_EXPR_LETTER : GMC_EXPR_RELATION, "…",
                          0);
    expr **operands = NEW_ARRAY(scratch(e->ctx), expr *, e->count);
    for (uint32_t i = 0; i < e->count; i++)
        operands[i] = abridged(e->operands[i], room);
    return expr_rebuild(e, operands);
}

const char *short_expr_text(pool *p, expr *e) {
    buffer text = {.memory = scratch(e->ctx)};
    int room = MAX_SHOWN_NODES;
    expr_print(&text, abridged(e, &room));
    buffer_string(&text);
    for (char *line = text.data; (line = strstr(line, "\n$")) != NULL;)
        *line = ' ';
    return shortened(p, &text);
}
