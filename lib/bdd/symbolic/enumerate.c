#include "bdd/symbolic/enumerate.h"

#include "base/bits.h"
#include "base/call.h"
#include "base/progress.h"
#include "bdd/space.h"
#include "bdd/symbolic/layout.h"
#include "model/listed/builder.h"
#include "model/symbolic/assignment.h"

#include <stdlib.h>
#include <string.h>

/* The states as bit sets, numbered. */
typedef struct state_list {
    names states;
    size_t size; /* of one, in bytes */
    gmc_model *listed;
} state_list;

typedef struct lister {
    symbolic *model;
    space *space;
    const state_list *list;
    model_parts parts;
    size_t pairs;
} lister;

static const uint64_t *state_at(const state_list *list, uint32_t index) {
    return (const uint64_t *)(const void *)names_at(&list->states, index);
}

static gmc_set *set_of(space *s, dd f) {
    gmc_set *set = set_handle_new(s->model);
    s->ops->extract(s, f, set);
    return set;
}

static dd universe_of(space *s) {
    return s->ops->atom(s, expr_leaf(context_of(s->model), EXPR_UNIVERSE, 0));
}

static state_list *list_states(symbolic *model, space *s) {
    gmc_context *ctx = model->ctx;
    gmc_set *all = set_of(s, universe_of(s));
    buffer count = {.memory = scratch(ctx)};
    diagram_count(all, &count);
    if (count.size > 9 || strtol(buffer_string(&count), NULL, 10) > MAX_ENUMERATED_STATES)
        raise_error(ctx, GMC_ERROR_LIMIT, "the model has more than %d states, too many to list",
                    MAX_ENUMERATED_STATES);
    pool *kept = pool_child(scratch(ctx));
    state_list *list = NEW(kept, state_list);
    list->states.memory = kept;
    list->size = bits_words(model->owners.count) * sizeof(uint64_t);
    diagram_walk *walk = diagram_walk_new(scratch(ctx), all);
    for (const uint64_t *bits; (bits = diagram_walk_next_bits(walk));)
        names_add(&list->states, (const char *)bits, list->size);
    pool_adopt(model->memory, kept);
    return list;
}

static void add_members(const state_list *list, const gmc_set *set, pool *p, index_vec *members) {
    for (uint32_t i = 0; i < names_count(&list->states); i++) {
        spend(p->ctx, set->diagram->level_count + 1);
        if (diagram_contains(set->diagram, state_at(list, i)))
            vec_push(p, members, i);
    }
}

static void add_atom(lister *l, int kind, int64_t number, pool *p, index_vec *members) {
    size_t mark = dd_mark(l->space->dds);
    dd f = l->space->ops->atom(l->space, expr_leaf(p->ctx, kind, number));
    add_members(l->list, set_of(l->space, f), p, members);
    dd_release(l->space->dds, mark, DD_FALSE);
}

/* One state, with the bits in the order that `like` has. */
static diagram *singleton(const diagram *like, const uint64_t *bits, pool *p) {
    diagram *d = NEW(p, diagram);
    *d = (diagram){.bits = like->bits, .level_count = like->level_count};
    for (size_t i = 0; i < 2; i++)
        vec_push(p, &d->nodes, like->nodes.at[i]);
    diagram_fix(d, NULL, bits, p);
    return d;
}

static void add_pairs(lister *l, uint32_t relation, index_vec *cells) {
    space *s = l->space;
    const layout *bits = symbolic_space_layout(s);
    gmc_context *ctx = l->model->ctx;
    expr *edges = expr_intern(ctx, EXPR_EDGES, 0, &relation, sizeof relation, NULL, 0);
    const diagram *like = diagram_new(scratch(ctx), l->model, l->model->order.at);
    pool *p = pool_child(scratch(ctx));
    for (uint32_t from = 0; from < names_count(&l->list->states); from++) {
        size_t mark = dd_mark(s->dds);
        dd start = layout_import(bits, singleton(like, state_at(l->list, from), p));
        dd image = s->ops->step(s, edges, true, start, DD_TRUE);
        gmc_set targets = {.model = s->model};
        targets.diagram = layout_export(bits, dd_and(s->dds, image, universe_of(s)), l->model, p);
        diagram_walk *walk = diagram_walk_new(p, &targets);
        for (const uint64_t *to; (to = diagram_walk_next_bits(walk));) {
            if (++l->pairs > MAX_ENUMERATED_PAIRS)
                raise_error(ctx, GMC_ERROR_LIMIT,
                            "the model has more than %d pairs, too many to list",
                            MAX_ENUMERATED_PAIRS);
            vec_push(l->parts.staging, cells, from);
            vec_push(l->parts.staging, cells,
                     names_find(&l->list->states, (const char *)to, l->list->size));
        }
        dd_release(s->dds, mark, DD_FALSE);
        pool_clear(p);
    }
}

static void add_classes(lister *l, uint32_t relation, relation_parts *r) {
    pool *p = pool_child(l->parts.staging);
    uint64_t *view = symbolic_observed_bits(l->model, &relation, 1, p);
    uint64_t *seen = bits_new(p, l->model->owners.count);
    names sights = {.memory = p};
    VEC(index_vec) classes = {0};
    for (uint32_t state = 0; state < names_count(&l->list->states); state++) {
        spend(p->ctx, l->list->size + 1);
        for (size_t i = 0; i < l->list->size / sizeof *seen; i++)
            seen[i] = view[i] & state_at(l->list, state)[i];
        uint32_t class = names_add(&sights, (const char *)seen, l->list->size);
        if (class == classes.count)
            vec_push(p, &classes, (index_vec){0});
        vec_push(p, &classes.at[class], state);
    }
    for (size_t i = 0; i < classes.count; i++) {
        APPEND_ALL(l->parts.staging, &r->cells, &classes.at[i]);
        vec_push(l->parts.staging, &r->class_sizes, (uint32_t)classes.at[i].count);
    }
    pool_destroy(p);
}

/* For the engines it has the hidden letters and relations too, under the same indices. */
static gmc_model *list_model(lister *l, bool is_for_engines) {
    gmc_model *model = l->model->model;
    model_parts *parts = &l->parts;
    buffer name = {.memory = parts->staging};
    for (uint32_t i = 0; i < names_count(&l->list->states); i++) {
        name.size = 0;
        assignment_print(l->model, state_at(l->list, i), &name);
        parts_add_named(parts, buffer_string(&name), name.size, true);
    }
    if (model->has_initial)
        add_atom(l, EXPR_INITIAL, 0, parts->staging, &parts->initial);
    size_t letters = is_for_engines ? names_count(&model->letters) : gmc_model_letter_count(model);
    for (uint32_t i = 0; i < letters; i++) {
        uint32_t index = is_for_engines ? i : model_shown_letter(model, i);
        name_entry letter = model->letters.entries.at[index];
        add_atom(l, EXPR_ATOM, index, parts->kept, parts_letter(parts, letter.text, letter.size));
    }
    size_t relations =
        gmc_model_relation_count(model) + (is_for_engines ? model->hidden_relations : 0);
    for (uint32_t i = 0; i < relations; i++) {
        name_entry relation = model->relations.entries.at[i];
        relation_parts *r = parts_relation(parts, relation.text, relation.size);
        r->info = model->relation_infos.at[i];
        if (r->info.is_classes)
            add_classes(l, i, r);
        else
            add_pairs(l, i, &r->cells);
    }
    gmc_model *listed_model = parts_finish(parts);
    listed_model->default_logic = model->default_logic;
    return listed_model;
}

static void release_listed(void *argument) {
    object_unref(((state_list *)argument)->listed);
}

static gmc_model *list_anew(gmc_model *model, bool is_for_engines) {
    symbolic *s = model->symbolic;
    pool *p = pool_child(scratch(s->ctx));
    lister l = {.model = s, .space = symbolic_space_new(p, model, 1), .parts = parts_new(p)};
    if (!s->states) {
        state_list *list = list_states(s, l.space);
        pool_defer(s->memory, release_listed, list);
        s->states = list;
    }
    l.list = s->states;
    gmc_model *listed_model = list_model(&l, is_for_engines);
    pool_destroy(p);
    return listed_model;
}

gmc_model *symbolic_enumerate(gmc_model *model) {
    symbolic *s = model->symbolic;
    gmc_model *known = s->states ? s->states->listed : NULL;
    if (known && names_count(&known->letters) == names_count(&model->letters) &&
        names_count(&known->relations) == names_count(&model->relations))
        return object_hold(scratch(s->ctx), known);
    gmc_model *listed_model = list_anew(model, true);
    s->states->listed = object_ref(listed_model);
    object_unref(known);
    return listed_model;
}

gmc_set *symbolic_set_to_listed(const gmc_set *set) {
    gmc_set *result = set_handle_new(symbolic_enumerate(set->model));
    const state_list *list = set->model->symbolic->states;
    index_vec members = {0};
    add_members(list, set, scratch(context_of(set)), &members);
    result->bits = bits_new(memory_of(result), names_count(&list->states));
    for (size_t i = 0; i < members.count; i++)
        bits_add(result->bits, members.at[i]);
    return result;
}

gmc_set *symbolic_set_from_listed(gmc_model *model, const gmc_set *listed_set) {
    symbolic *s = model->symbolic;
    pool *p = pool_child(scratch(s->ctx)), *work = pool_child(p);
    layout *l = layout_new(p, s, s->order.at, 1);
    const diagram *like = diagram_new(p, s, s->order.at);
    dd all = DD_FALSE;
    FOR_EACH_BIT (i, listed_set->bits, names_count(&s->states->states)) {
        dd one = layout_import(l, singleton(like, state_at(s->states, (uint32_t)i), work));
        all = dd_release(l->dds, 0, dd_or(l->dds, all, one));
        pool_clear(work);
    }
    gmc_set *result = set_handle_new(model);
    result->diagram = layout_export(l, all, s, memory_of(result));
    pool_destroy(p);
    return result;
}

gmc_status gmc_model_enumerate(gmc_model *model, gmc_model **listed_model) {
    CLEAR_RESULT(listed_model);
    BEGIN_CALL_ON(model);
    REQUIRE(ctx, listed_model);
    bool hides_some = model->hidden_letters.count || model->hidden_relations;
    *listed_model = object_ref(hides_some        ? list_anew(model, false)
                               : model->symbolic ? symbolic_enumerate(model)
                                                 : model);
    return END_CALL();
}
