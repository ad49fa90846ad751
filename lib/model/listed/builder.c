#include "model/listed/builder.h"

#include "base/call.h"
#include "base/limits.h"
#include "base/progress.h"
#include "base/source.h"
#include "model/listed/adjacency.h"

#include <string.h>

struct gmc_model_builder {
    object base;
    model_parts parts;
};

model_parts parts_new(pool *owner) {
    pool *kept = pool_child(owner);
    return (model_parts){.kept = kept,
                         .staging = pool_child(owner),
                         .universe.element_names.memory = kept,
                         .letters.memory = kept,
                         .relations.memory = kept,
                         .faulty_relation = NO_INDEX};
}

static void require_room(const model_parts *parts, size_t count) {
    if (count > MAX_ELEMENTS - parts->universe.element_count)
        raise_error(parts->kept->ctx, GMC_ERROR_LIMIT, "a listed model has at most %d elements",
                    MAX_ELEMENTS);
}

[[noreturn]] static void raise_taken(gmc_context *ctx, const char *name, size_t size) {
    raise_error(ctx, GMC_ERROR_INPUT, "two elements are called '%s'",
                pool_copy(scratch(ctx), name, size));
}

static void count_elements(listed *universe, size_t count, bool are_states) {
    universe->element_count += (uint32_t)count;
    if (are_states)
        universe->state_count = universe->element_count;
}

void parts_add_named(model_parts *parts, const char *name, size_t size, bool is_state) {
    listed *universe = &parts->universe;
    require_room(parts, 1);
    uint32_t known = names_count(&universe->element_names);
    uint64_t number = number_spelled(name, size);
    if (!known && number == universe->numbered_count)
        universe->numbered_count++;
    else if (number < universe->numbered_count ||
             names_add(&universe->element_names, name, size) < known)
        raise_taken(parts->kept->ctx, name, size);
    count_elements(universe, 1, is_state);
}

static void check_name(gmc_context *ctx, const char *name) {
    if (!name)
        raise_error(ctx, GMC_ERROR_MISUSE, "a name is NULL");
    size_t size = strlen(name);
    if (valid_text_size(name, size) < size)
        raise_error(ctx, GMC_ERROR_INPUT, "the name '%s' is not UTF-8", name);
}

/* Checks all the names before it adds any. With NULL, they are the indices. */
static void add_all_named(model_parts *parts, const char *const *given, size_t count,
                          bool are_states) {
    gmc_context *ctx = parts->kept->ctx;
    names fresh = {.memory = pool_child(scratch(ctx))};
    for (size_t i = 0; i < count; i++) {
        spend(ctx, 2);
        names_prefetch_strings(&fresh, given, count, i);
        const char *name =
            given ? given[i] : pool_format(fresh.memory, "%zu", parts->universe.element_count + i);
        check_name(ctx, name);
        size_t size = strlen(name);
        if (listed_find(&parts->universe, name, size) != NO_INDEX ||
            names_add(&fresh, name, size) < i)
            raise_taken(ctx, name, size);
    }
    for (size_t i = 0; i < count; i++) {
        spend(ctx, 2);
        names_prefetch_at(&parts->universe.element_names, &fresh, i);
        parts_add_named(parts, fresh.entries.at[i].text, fresh.entries.at[i].size, are_states);
    }
    pool_destroy(fresh.memory);
}

void parts_add_numbered(model_parts *parts, size_t count, bool are_states) {
    listed *universe = &parts->universe;
    require_room(parts, count);
    if (universe->numbered_count < universe->element_count) {
        add_all_named(parts, NULL, count, are_states);
    } else {
        count_elements(universe, count, are_states);
        universe->numbered_count = universe->element_count;
    }
}

index_vec *parts_letter(model_parts *parts, const char *name, size_t size) {
    vec_reserve(parts->kept, &parts->letter_elements, parts->letter_elements.count + 1);
    uint32_t index = names_add(&parts->letters, name, size);
    if (index == parts->letter_elements.count)
        vec_push(parts->kept, &parts->letter_elements, (index_vec){0});
    return &parts->letter_elements.at[index];
}

relation_parts *parts_relation(model_parts *parts, const char *name, size_t size) {
    vec_reserve(parts->staging, &parts->relation_parts, parts->relation_parts.count + 1);
    uint32_t index = names_add(&parts->relations, name, size);
    if (index == parts->relation_parts.count)
        vec_push(parts->staging, &parts->relation_parts, (relation_parts){0});
    return &parts->relation_parts.at[index];
}

gmc_status gmc_model_builder_new(gmc_context *context, gmc_model_builder **builder) {
    CLEAR_RESULT(builder);
    BEGIN_CALL(context);
    REQUIRE(context, builder);
    gmc_model_builder *made = NEW_OBJECT(scratch(context), gmc_model_builder);
    made->parts = parts_new(memory_of(made));
    *builder = gmc_model_builder_ref(made);
    return END_CALL();
}

DEFINE_REF_AND_UNREF(gmc_model_builder)

static void add_elements(model_parts *parts, const char *const *given, size_t count,
                         bool are_states) {
    if (are_states && parts->universe.state_count < parts->universe.element_count)
        raise_error(parts->kept->ctx, GMC_ERROR_MISUSE,
                    "states are added before auxiliary elements");
    require_room(parts, count);
    if (given)
        add_all_named(parts, given, count, are_states);
    else
        parts_add_numbered(parts, count, are_states);
}

gmc_status gmc_model_builder_add_states(gmc_model_builder *builder, const char *const *state_names,
                                        size_t count) {
    BEGIN_CALL_ON(builder);
    add_elements(&builder->parts, state_names, count, true);
    return END_CALL();
}

gmc_status gmc_model_builder_add_auxiliary(gmc_model_builder *builder,
                                           const char *const *element_names, size_t count) {
    BEGIN_CALL_ON(builder);
    add_elements(&builder->parts, element_names, count, false);
    return END_CALL();
}

gmc_status gmc_model_builder_find(gmc_model_builder *builder, const char *const *element_names,
                                  size_t count, uint32_t *indices) {
    BEGIN_CALL_ON(builder);
    listed_require_all(&builder->parts.universe, element_names, count, indices);
    return END_CALL();
}

static void append(pool *p, index_vec *v, const uint32_t *items, size_t count) {
    vec_reserve(p, v, v->count + count);
    if (count)
        memcpy(v->at + v->count, items, count * sizeof *items);
    v->count += count;
}

gmc_status gmc_model_builder_add_initial(gmc_model_builder *builder, const uint32_t *states,
                                         size_t count) {
    BEGIN_CALL_ON(builder);
    model_parts *parts = &builder->parts;
    if (count == 0)
        raise_error(ctx, GMC_ERROR_INPUT, "the list of initial states is empty");
    require_indices(ctx, states, count, parts->universe.state_count, "state");
    append(parts->staging, &parts->initial, states, count);
    return END_CALL();
}

gmc_status gmc_model_builder_add_letter(gmc_model_builder *builder, const char *letter,
                                        const uint32_t *elements, size_t count) {
    BEGIN_CALL_ON(builder);
    model_parts *parts = &builder->parts;
    check_name(ctx, letter);
    require_indices(ctx, elements, count, parts->universe.element_count, "element");
    append(parts->kept, parts_letter(parts, letter, strlen(letter)), elements, count);
    return END_CALL();
}

/* The relation, after checking that it can take `cells` in the given shape. */
static relation_parts *relation_for(model_parts *parts, const char *name, relation_info shape,
                                    const uint32_t *cells, size_t count) {
    gmc_context *ctx = parts->kept->ctx;
    check_name(ctx, name);
    require_indices(ctx, cells, count, parts->universe.element_count, "element");
    relation_parts *r = parts_relation(parts, name, strlen(name));
    if (!r->info.arity)
        r->info = shape;
    if (shape.arity && r->info.arity != shape.arity)
        raise_error(ctx, GMC_ERROR_INPUT, "the relation '%s' has arity %u, not %u", name,
                    r->info.arity, shape.arity);
    if (shape.arity && r->info.is_classes != shape.is_classes)
        raise_error(ctx, GMC_ERROR_INPUT,
                    "the relation '%s' has either classes, or pairs and closures", name);
    return r;
}

gmc_status gmc_model_builder_add_tuples(gmc_model_builder *builder, const char *relation,
                                        uint32_t arity, const uint32_t *tuples, size_t count) {
    BEGIN_CALL_ON(builder);
    if (count && !arity)
        raise_error(ctx, GMC_ERROR_INPUT, "a tuple has at least one element");
    if (count > MAX_EDGES)
        raise_error(ctx, GMC_ERROR_LIMIT, "a relation has at most %u tuples", MAX_EDGES);
    relation_parts *r = relation_for(&builder->parts, relation, (relation_info){.arity = arity},
                                     tuples, count * arity);
    append(builder->parts.staging, &r->cells, tuples, count * arity);
    return END_CALL();
}

gmc_status gmc_model_builder_add_pairs(gmc_model_builder *builder, const char *relation,
                                       const uint32_t *pairs, size_t count) {
    return gmc_model_builder_add_tuples(builder, relation, 2, pairs, count);
}

gmc_status gmc_model_builder_close(gmc_model_builder *builder, const char *relation,
                                   uint32_t closure) {
    BEGIN_CALL_ON(builder);
    if (closure > CLOSE_ALL)
        raise_error(ctx, GMC_ERROR_MISUSE, "%u is not a combination of closures", closure);
    relation_for(&builder->parts, relation, (relation_info){.arity = 2}, NULL, 0)->info.closure |=
        (uint8_t)closure;
    return END_CALL();
}

gmc_status gmc_model_builder_add_classes(gmc_model_builder *builder, const char *relation,
                                         const uint32_t *members, const uint32_t *sizes,
                                         size_t count) {
    BEGIN_CALL_ON(builder);
    size_t total = 0;
    for (size_t i = 0; i < count; i++) {
        REQUIRE(ctx, sizes);
        spend(ctx, 1);
        total += sizes[i];
    }
    pool *staging = builder->parts.staging;
    relation_parts *r = relation_for(
        &builder->parts, relation, (relation_info){.arity = 2, .is_classes = true}, members, total);
    vec_reserve(staging, &r->class_sizes, r->class_sizes.count + count);
    append(staging, &r->cells, members, total);
    append(staging, &r->class_sizes, sizes, count);
    return END_CALL();
}

gmc_status gmc_model_builder_finish(gmc_model_builder *builder, gmc_model **model) {
    CLEAR_RESULT(model);
    BEGIN_CALL_ON(builder);
    REQUIRE(ctx, model);
    model_parts next = parts_new(scratch(ctx));
    *model = gmc_model_ref(parts_finish(&builder->parts));
    pool_adopt(memory_of(builder), next.kept);
    pool_adopt(memory_of(builder), next.staging);
    builder->parts = next;
    return END_CALL();
}
