/* The value of a name, a member or an element, whose index need not be constant. */
#include "base/progress.h"
#include "base/stack.h"
#include "formats/smv/program.h"

#include <string.h>

/* The steps of a path that remain to be taken, outermost last. */
typedef struct route {
    const syntax *step;
    value index; /* of a SYN_INDEX */
    const struct route *rest;
} route;

static void check_uses(const reading *r, const syntax *path, const entity *e, unsigned uses) {
    unsigned forbidden = uses & ~(r->is_next ? 0 : r->allowed);
    if (!forbidden)
        return;
    const char *what = forbidden & USES_NEXT      ? "uses next()"
                       : e->kind == ENTITY_DEFINE ? "depends on an input"
                                                  : "is an input";
    REJECT(r, path, "'%s' %s, and so cannot be used in %s", e->name, what,
           r->is_next ? "next()" : r->site);
}

static value variable_value(const reading *r, const syntax *path, const entity *e) {
    term *now = e->variable.term;
    if (!now)
        REJECT(r, path, "the type of '%s' depends on itself", e->name);
    if (e->variable.role == ROLE_INPUT)
        return (value){.term = now, .uses = USES_INPUT};
    return (value){.term = r->is_next ? term_unary(builder_at(r, path), GMC_TERM_NEXT, now) : now};
}

static value entity_value(const reading *r, const syntax *path, entity *e) {
    program *p = r->program;
    value v;
    switch (e->kind) {
    case ENTITY_VARIABLE: v = variable_value(r, path, e); break;
    case ENTITY_DEFINE: v = meaning_of(p, e->define.right_side, r->is_next)->value; break;
    case ENTITY_RUNNING: v = (value){e->parent->instance.running, NULL, USES_INPUT}; break;
    case ENTITY_ARRAY: REJECT(r, path, "'%s' is an array, and needs an index", e->name);
    case ENTITY_INSTANCE: REJECT(r, path, "this is an instance of a module, not a value");
    default: reject_unknown(r, path, NULL);
    }
    check_uses(r, path, e, v.uses);
    if (r->record)
        vec_push(p->memory, &r->record->references, (reference){e, r->is_next});
    return v;
}

DEEPER4(value, travel, const reading *, const syntax *, entity *, const route *)

static value select_element(const reading *r, const syntax *path, entity *array, const route *way) {
    program *p = r->program;
    pool *memory = scratch(p->ctx);
    term *index = way->index.term;
    if (array->kind != ENTITY_ARRAY)
        REJECT(r, way->step, "'%s' is not an array", array->name);
    int64_t low = index->low > array->array.low ? index->low : array->array.low;
    int64_t high = index->high < array->array.high ? index->high : array->array.high;
    if (low > high)
        low = high = array->array.low;
    size_t most = MAX_SMV_SELECTED + p->text->size + p->size;
    p->selected += (size_t)(high - low + 1);
    if (p->selected > most)
        REJECT_AS(GMC_ERROR_LIMIT, r, way->step,
                  "variable indices choose among more than %zu elements in all", most);
    VEC(value) branches = {0};
    for (int64_t i = low; i <= high; i++) {
        symbolic *s = builder_at(r, way->step);
        value is_here = {.term = term_binary(s, GMC_TERM_EQUAL, index, term_integer(s, i))};
        entity *element = entity_follow(p, entity_member(p, array, index_key(i)));
        value there = travel(r, path, element, way->rest);
        vec_push(memory, &branches, is_here);
        vec_push(memory, &branches, there);
    }
    value chosen = choose(r, second_of(way->step), branches.at, branches.count,
                          "this index is outside the array");
    vec_release(memory, &branches);
    return chosen;
}

static value travel(const reading *r, const syntax *path, entity *e, const route *way) {
    program *p = r->program;
    if (stack_is_low(p->ctx))
        return travel_deeper(p->ctx, r, path, e, way);
    spend(p->ctx, 1);
    if (!way)
        return entity_value(r, path, e);
    int64_t index = 0;
    bool is_index = way->step->kind == SYN_INDEX;
    bool is_fixed = !is_index || term_constant(way->index.term, &index);
    entity *member =
        is_fixed ? entity_member(p, e, is_index ? index_key(index) : path_key(r, way->step)) : NULL;
    if (!member && !is_index)
        reject_unknown(r, way->step, e);
    value v = member ? travel(r, path, entity_follow(p, member), way->rest)
                     : select_element(r, path, e, way);
    v.hazard = hazard_join(p, way->index.hazard, v.hazard);
    v.uses |= way->index.uses;
    return v;
}

static value translate_index(const reading *r, const syntax *node) {
    value index = translate(r, node);
    if (index.term->is_set || index.term->type == TYPE_BOOLEAN || index.term->type == TYPE_SYMBOLIC)
        REJECT(r, node, "an index is an integer or a word, but this is %s",
               term_type_name(r->program->builder, index.term));
    if (index.term->type != TYPE_INTEGER)
        index.term = term_unary(builder_at(r, node), GMC_TERM_TO_INTEGER, index.term);
    return index;
}

/* A module that is part of a process sees that process's `running`. */
static entity *find_name(const reading *r, const syntax *name) {
    const program *p = r->program;
    entity *e = entity_member(p, r->scope, word_key(name->number));
    if (e || map_find(&p->constants, (uintptr_t)name->number, 0))
        return e;
    e = entity_member(p, r->scope->instance.process, word_key(name->number));
    if (!e || e->kind != ENTITY_RUNNING)
        reject_unknown(r, name, r->scope);
    return e;
}

DEEPER4(value, descend, const reading *, const syntax *, const syntax *, const route *)

static value start_at_name(const reading *r, const syntax *path, const syntax *name,
                           const route *way) {
    program *p = r->program;
    const char *word = names_at(&p->words, (uint32_t)name->number);
    entity *e = find_name(r, name);
    if (!e && way)
        REJECT(r, name, "'%s' is a constant, and has no parts", word);
    if (!e)
        return (value){.term = term_symbol(builder_at(r, name), word)};
    if (!way && map_find(&p->constants, (uintptr_t)name->number, 0))
        REJECT_AS(GMC_ERROR_NAME, r, name,
                  "'%s' is ambiguous: it is declared here, and is a constant of an enumeration",
                  word);
    return travel(r, path, entity_follow(p, e), way);
}

static value descend(const reading *r, const syntax *path, const syntax *node, const route *way) {
    if (stack_is_low(r->program->ctx))
        return descend_deeper(r->program->ctx, r, path, node, way);
    if (node->kind == SYN_NAME)
        return start_at_name(r, path, node, way);
    if (node->kind == SYN_SELF)
        return travel(r, path, r->scope, way);
    if (!is_path(node))
        REJECT(r, node,
               "only a name can be followed by '.' or an index; bits are selected as [3:3]");
    route step = {.step = node, .rest = way};
    if (node->kind == SYN_INDEX)
        step.index = translate_index(r, second_of(node));
    return descend(r, path, node->first, &step);
}

value translate_path(const reading *r, const syntax *path) {
    return descend(r, path, path, NULL);
}
