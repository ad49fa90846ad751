#include "model/model.h"

#include "base/call.h"
#include "model/set.h"

#include <string.h>

const char *const CLOSURE_NAMES[] = {"reflexive", "symmetric", "transitive", NULL};

gmc_model *model_new(gmc_context *ctx) {
    gmc_model *model = NEW_OBJECT(scratch(ctx), gmc_model);
    model->letters.memory = memory_of(model);
    model->relations.memory = memory_of(model);
    model->logics_that_fit.memory = memory_of(model);
    model->default_logic = "km";
    return model;
}

gmc_set *set_handle_new(gmc_model *model) {
    gmc_set *set = NEW_OBJECT(scratch(context_of(model)), gmc_set);
    set->model = object_hold(memory_of(set), model);
    return set;
}

uint32_t model_find_relation(gmc_model *model, const char *name) {
    size_t size = strlen(name);
    uint32_t index = names_find(&model->relations, name, size);
    if (index != NO_INDEX || !model->has_action_labels)
        return index;
    buffer normal = {.memory = scratch(context_of(model))};
    label_normalise(&normal, name, size);
    const char *text = buffer_string(&normal);
    index = names_find(&model->relations, text, normal.size);
    pool_release(normal.memory, normal.data, normal.capacity);
    return index;
}

uint32_t model_find_letter(gmc_model *model, const char *name) {
    uint32_t index = names_find(&model->letters, name, strlen(name));
    return index == NO_INDEX && model->define_letter ? model->define_letter(model, name) : index;
}

uint32_t model_shown_letter(const gmc_model *model, size_t number) {
    for (size_t i = 0; i < model->hidden_letters.count && model->hidden_letters.at[i] <= number;
         i++)
        number++;
    return (uint32_t)number;
}

/* The other way; NO_INDEX for a hidden letter. */
static uint32_t number_of_letter(const gmc_model *model, uint32_t index) {
    uint32_t before = 0;
    for (; before < model->hidden_letters.count && model->hidden_letters.at[before] <= index;
         before++)
        if (model->hidden_letters.at[before] == index)
            return NO_INDEX;
    return index == NO_INDEX ? index : index - before;
}

const char *model_relation_name(const gmc_model *model, uint32_t relation) {
    return relation < model->spellings.count ? model->spellings.at[relation]
                                             : names_at(&model->relations, relation);
}

DEFINE_REF_AND_UNREF(gmc_model)

gmc_context *gmc_model_context(const gmc_model *model) {
    return context_of(model);
}

bool gmc_model_is_symbolic(const gmc_model *model) {
    return model && !model->listed;
}

bool gmc_model_has_initial(const gmc_model *model) {
    return model && model->has_initial;
}

const char *gmc_model_default_logic(const gmc_model *model) {
    return model ? model->default_logic : NULL;
}

size_t gmc_model_letter_count(const gmc_model *model) {
    return model ? names_count(&model->letters) - model->hidden_letters.count : 0;
}

const char *gmc_model_letter_name(const gmc_model *model, size_t letter) {
    return letter < gmc_model_letter_count(model)
               ? names_at(&model->letters, model_shown_letter(model, letter))
               : NULL;
}

static size_t require_found(uint32_t index, const names *known, const char *kind,
                            const char *name) {
    if (index == NO_INDEX)
        raise_error(known->memory->ctx, GMC_ERROR_NAME, "the model has no %s '%s'%s", kind, name,
                    names_suggest(known, name));
    return index;
}

gmc_status gmc_model_find_letter(gmc_model *model, const char *name, size_t *letter) {
    CLEAR_RESULT(letter);
    BEGIN_CALL_ON(model);
    REQUIRE(ctx, name);
    REQUIRE(ctx, letter);
    *letter = require_found(number_of_letter(model, model_find_letter(model, name)),
                            &model->letters, "letter", name);
    return END_CALL();
}

size_t gmc_model_relation_count(const gmc_model *model) {
    return model ? names_count(&model->relations) - model->hidden_relations : 0;
}

const char *gmc_model_relation_name(const gmc_model *model, size_t relation) {
    return relation < gmc_model_relation_count(model)
               ? model_relation_name(model, (uint32_t)relation)
               : NULL;
}

gmc_status gmc_model_find_relation(gmc_model *model, const char *name, size_t *relation) {
    CLEAR_RESULT(relation);
    BEGIN_CALL_ON(model);
    REQUIRE(ctx, name);
    REQUIRE(ctx, relation);
    uint32_t index = model_find_relation(model, name);
    *relation = require_found(index < gmc_model_relation_count(model) ? index : NO_INDEX,
                              &model->relations, "relation", name);
    return END_CALL();
}

static relation_info info_of(const gmc_model *model, size_t relation) {
    return relation < gmc_model_relation_count(model) ? model->relation_infos.at[relation]
                                                      : (relation_info){0};
}

uint32_t gmc_model_relation_arity(const gmc_model *model, size_t relation) {
    return info_of(model, relation).arity;
}

uint32_t gmc_model_relation_closure(const gmc_model *model, size_t relation) {
    return info_of(model, relation).closure;
}

bool gmc_model_relation_is_classes(const gmc_model *model, size_t relation) {
    return info_of(model, relation).is_classes;
}
