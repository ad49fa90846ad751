#include "model/symbolic/store.h"

#include "base/bits.h"
#include "base/progress.h"

#include <string.h>

static symbolic *empty_model(gmc_context *ctx) {
    gmc_model *model = model_new(ctx);
    symbolic *s = model->symbolic = NEW(memory_of(model), symbolic);
    s->ctx = ctx;
    s->model = model;
    s->memory = s->variable_names.memory = memory_of(model);
    return s;
}

symbolic *symbolic_new(gmc_context *ctx) {
    symbolic *s = empty_model(ctx);
    s->gates = circuit_new(s->memory);
    s->terms = term_store_new(s->memory);
    return s;
}

static void copy_names(gmc_context *ctx, names *to, const names *from) {
    for (uint32_t i = 0; i < names_count(from); i++) {
        spend(ctx, 4);
        names_add(to, names_at(from, i), from->entries.at[i].size);
    }
}

symbolic *symbolic_derive(gmc_model *base) {
    symbolic *from = base->symbolic, *s = empty_model(from->ctx);
    gmc_model *model = s->model;
    pool *p = s->memory;
    object_hold(p, base);
    s->base = from;
    s->gates = from->gates;
    s->terms = from->terms;
    s->keeps_reachable = from->keeps_reachable;
    model->has_initial = base->has_initial;
    model->default_logic = base->default_logic;
    copy_names(s->ctx, &s->variable_names, &from->variable_names);
    copy_names(s->ctx, &model->letters, &base->letters);
    copy_names(s->ctx, &model->relations, &base->relations);
    model->hidden_relations = base->hidden_relations;
    APPEND_ALL(p, &model->hidden_letters, &base->hidden_letters);
    APPEND_ALL(p, &model->relation_infos, &base->relation_infos);
    APPEND_ALL(p, &model->unplain_relations, &base->unplain_relations);
    APPEND_ALL(p, &s->variables, &from->variables);
    APPEND_ALL(p, &s->owners, &from->owners);
    APPEND_ALL(p, &s->kin, &from->kin);
    APPEND_ALL(p, &s->domain, &from->domain);
    APPEND_ALL(p, &s->initial, &from->initial);
    APPEND_ALL(p, &s->letters, &from->letters);
    APPEND_ALL(p, &s->fairness, &from->fairness);
    for (size_t i = 0; i < from->relations.count; i++) {
        const symbolic_relation *r = &from->relations.at[i];
        symbolic_relation copy = {.observed = r->observed, .is_subrelation = r->is_subrelation};
        APPEND_ALL(p, &copy.constraints, &r->constraints);
        APPEND_ALL(p, &copy.alternatives, &r->alternatives);
        for (size_t j = 0; j < copy.alternatives.count; j++)
            if (copy.alternatives.at[j].free_from == NO_INDEX)
                copy.alternatives.at[j].free_from = (uint32_t)from->variables.count;
        vec_push(p, &s->relations, copy);
    }
    return s;
}

static wire state_condition(symbolic *s, term *condition, const char *what) {
    wire w = term_wire(s, condition);
    if (condition->uses & (USES_NEXT | USES_INPUT))
        RAISE_TERM(s, GMC_ERROR_INPUT, "%s cannot depend on %s", what,
                   condition->uses & USES_NEXT ? "a next value" : "an input");
    return w;
}

void symbolic_add_domain(symbolic *s, term *condition) {
    vec_push(s->memory, &s->domain, state_condition(s, condition, "the domain"));
}

void symbolic_add_initial(symbolic *s, term *condition) {
    vec_push(s->memory, &s->initial, state_condition(s, condition, "an initial condition"));
    s->model->has_initial = true;
}

static void require_new(symbolic *s, const names *known, const char *name, const char *what) {
    if (names_find(known, name, strlen(name)) != NO_INDEX)
        RAISE_TERM(s, GMC_ERROR_NAME, "there are two %s called '%s'", what, name);
}

uint32_t symbolic_add_letter(symbolic *s, const char *name, term *condition) {
    wire w = state_condition(s, condition, "a letter");
    require_new(s, &s->model->letters, name, "letters");
    vec_reserve(s->memory, &s->letters, s->letters.count + 1);
    uint32_t index = names_add(&s->model->letters, name, strlen(name));
    vec_push(s->memory, &s->letters, w);
    return index;
}

static uint32_t add_relation(symbolic *s, const char *name, symbolic_relation r, bool is_classes) {
    gmc_model *model = s->model;
    require_new(s, &model->relations, name, "relations");
    vec_reserve(s->memory, &s->relations, s->relations.count + 1);
    vec_reserve(s->memory, &model->relation_infos, s->relations.count + 1);
    vec_reserve(s->memory, &model->unplain_relations, model->unplain_relations.count + 1);
    uint32_t index = names_add(&model->relations, name, strlen(name));
    vec_push(s->memory, &s->relations, r);
    vec_push(s->memory, &model->relation_infos,
             (relation_info){.arity = 2, .is_classes = is_classes});
    if (is_classes)
        vec_push(s->memory, &model->unplain_relations, index);
    return index;
}

uint32_t symbolic_relation_named(symbolic *s, const char *name) {
    uint32_t index = names_find(&s->model->relations, name, strlen(name));
    if (index == NO_INDEX)
        return add_relation(s, name, (symbolic_relation){0}, false);
    if (s->model->relation_infos.at[index].is_classes)
        RAISE_TERM(s, GMC_ERROR_INPUT, "the relation '%s' is given by what it observes", name);
    return index;
}

void symbolic_add_constraint(symbolic *s, uint32_t relation, term *condition) {
    vec_push(s->memory, &s->relations.at[relation].constraints, term_wire(s, condition));
}

static index_vec variable_list(symbolic *s, const uint32_t *indices, size_t count) {
    index_vec list = {0};
    spend(s->ctx, count);
    for (size_t i = 0; i < count; i++)
        if (s->variables.at[indices[i]].role == GMC_VARIABLE_STATE)
            vec_push(s->memory, &list, indices[i]);
    list.count = indices_sort_unique(list.at, list.count);
    return list;
}

void symbolic_add_alternative(symbolic *s, uint32_t relation, term *condition,
                              const uint32_t *changed, size_t count) {
    alternative a = {term_wire(s, condition), variable_list(s, changed, count), NO_INDEX};
    vec_push(s->memory, &s->relations.at[relation].alternatives, a);
}

uint32_t symbolic_add_observer(symbolic *s, const char *name, const uint32_t *observed,
                               size_t count) {
    symbolic_relation r = {.observed = variable_list(s, observed, count)};
    return add_relation(s, name, r, true);
}

uint64_t *symbolic_observed_bits(const symbolic *s, const uint32_t *relations, size_t count,
                                 pool *p) {
    uint64_t *seen = bits_new(p, s->owners.count);
    spend(s->ctx, s->owners.count);
    for (uint32_t bit = 0; bit < s->owners.count; bit++)
        if (symbolic_owner(s, bit)->role == GMC_VARIABLE_PARAMETER)
            bits_add(seen, bit);
    for (size_t i = 0; i < count; i++) {
        const index_vec *observed = &s->relations.at[relations[i]].observed;
        spend(s->ctx, observed->count);
        for (size_t j = 0; j < observed->count; j++) {
            const variable *v = &s->variables.at[observed->at[j]];
            for (uint32_t bit = 0; bit < v->bit_count; bit++)
                bits_add(seen, v->first_bit + bit);
        }
    }
    return seen;
}

uint32_t symbolic_add_subrelation(symbolic *s, const char *name, term *condition) {
    symbolic_relation r = {.is_subrelation = true};
    vec_push(s->memory, &r.constraints, term_wire(s, condition));
    uint32_t index = add_relation(s, name, r, false);
    s->model->hidden_relations++;
    return index;
}

uint32_t symbolic_add_hidden_letter(symbolic *s, const char *name, term *condition) {
    index_vec *hidden = &s->model->hidden_letters;
    vec_reserve(s->memory, hidden, hidden->count + 1);
    uint32_t index = symbolic_add_letter(s, name, condition);
    vec_push(s->memory, hidden, index);
    return index;
}

void symbolic_add_fairness(symbolic *s, term *request, term *response) {
    if (request)
        term_wire(s, request);
    term_wire(s, response);
    vec_push(s->memory, &s->fairness, (fairness){request, response});
}

term *model_step_condition(gmc_model *model, const char *name) {
    const symbolic *s = model->symbolic;
    return s && s->find_step_condition ? s->find_step_condition(model, name) : NULL;
}

gmc_model *symbolic_finish(symbolic *s) {
    s->is_finished = true;
    return s->model;
}
