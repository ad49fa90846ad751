/* The builder as users hold it. */
#include "base/call.h"
#include "base/progress.h"
#include "model/symbolic/store.h"

#include <string.h>

/* A gmc_term is its builder's tag above the term's position, so that another's is noticed. */
struct gmc_symbolic {
    object base;
    symbolic *model;
    uint32_t tag;
    term_vec terms;
    index_vec variables; /* of each term, or NO_INDEX */
    map positions;
};

DEFINE_REF_AND_UNREF(gmc_symbolic)

/* After this, handing out a term cannot fail. */
static void make_room(gmc_symbolic *builder) {
    vec_reserve(memory_of(builder), &builder->terms, builder->terms.count + 1);
    vec_reserve(memory_of(builder), &builder->variables, builder->terms.count + 1);
    map_make_room(&builder->positions);
}

static symbolic *unfinished(gmc_symbolic *builder) {
    if (builder->model->is_finished)
        raise_error(builder->model->ctx, GMC_ERROR_MISUSE, "the builder has given its model");
    make_room(builder);
    return builder->model;
}

/* Also declares `s`, the model. */
#define BEGIN_BUILDING(builder)                                                                    \
    BEGIN_CALL_ON(builder);                                                                        \
    symbolic *const s = unfinished(builder)

/* A variable always gets a position of its own: one with a single value is also a constant. */
static gmc_term hand_out(gmc_symbolic *builder, term *t, uint32_t variable_index) {
    pool *p = memory_of(builder);
    uintptr_t position = map_find(&builder->positions, (uintptr_t)t, 0);
    if (!position || variable_index != NO_INDEX) {
        vec_push(p, &builder->terms, t);
        vec_push(p, &builder->variables, variable_index);
        position = builder->terms.count;
        if (variable_index == NO_INDEX || t->uses)
            map_store(&builder->positions, (uintptr_t)t, 0, position);
    }
    return (uint64_t)builder->tag << 32 | position;
}

static gmc_status give(call *frame, gmc_symbolic *builder, term *t, gmc_term *result) {
    *result = hand_out(builder, t, NO_INDEX);
    return call_leave(frame, false);
}

static gmc_status give_variable(call *frame, gmc_symbolic *builder, term *t, gmc_term *result) {
    *result = hand_out(builder, t, (uint32_t)builder->model->variables.count - 1);
    return call_leave(frame, false);
}

static size_t position_of(gmc_symbolic *builder, gmc_term handle) {
    uint32_t position = (uint32_t)handle - 1;
    if (handle >> 32 != builder->tag || position >= builder->terms.count)
        raise_error(builder->model->ctx, GMC_ERROR_MISUSE, "a term is not one of this builder's");
    return position;
}

static term *term_of(gmc_symbolic *builder, gmc_term handle) {
    return builder->terms.at[position_of(builder, handle)];
}

static term **terms_of(gmc_symbolic *builder, const gmc_term *handles, size_t count) {
    gmc_context *ctx = builder->model->ctx;
    if (count)
        REQUIRE(ctx, handles);
    term **terms = NEW_ARRAY(scratch(ctx), term *, count);
    spend(ctx, count);
    for (size_t i = 0; i < count; i++)
        terms[i] = term_of(builder, handles[i]);
    return terms;
}

static uint32_t *variables_of(gmc_symbolic *builder, const gmc_term *handles, size_t count) {
    gmc_context *ctx = builder->model->ctx;
    if (count)
        REQUIRE(ctx, handles);
    uint32_t *indices = NEW_ARRAY(scratch(ctx), uint32_t, count);
    for (size_t i = 0; i < count; i++) {
        indices[i] = builder->variables.at[position_of(builder, handles[i])];
        if (indices[i] == NO_INDEX ||
            builder->model->variables.at[indices[i]].role == GMC_VARIABLE_INPUT)
            raise_error(ctx, GMC_ERROR_INPUT, "term %zu of the list is not a state variable", i);
    }
    return indices;
}

/* Names become parts of messages, JSON and states' names, which must be read back. */
static const char *checked_name(gmc_context *ctx, const char *name, const char *forbidden) {
    REQUIRE(ctx, name);
    size_t size = strlen(name);
    if (!size || valid_text_size(name, size) != size)
        raise_error(ctx, GMC_ERROR_INPUT, "a name is empty or not UTF-8");
    if (*forbidden && (strpbrk(name, forbidden) || name[0] == ' ' || name[size - 1] == ' '))
        raise_error(ctx, GMC_ERROR_INPUT, "'%s' has a space at an end, or one of '%s'", name,
                    forbidden);
    return name;
}

gmc_status gmc_symbolic_new(gmc_context *context, gmc_symbolic **builder) {
    static atomic_uint builders_made;
    CLEAR_RESULT(builder);
    BEGIN_CALL(context);
    REQUIRE(context, builder);
    gmc_symbolic *made = NEW_OBJECT(scratch(context), gmc_symbolic);
    made->model = symbolic_new(context);
    object_hold(memory_of(made), made->model->model);
    made->positions.memory = memory_of(made);
    made->tag = builders_made++ % 0x1fffff + 1; /* a term fits in a double, and in OCaml's int */
    *builder = gmc_symbolic_ref(made);
    return END_CALL();
}

gmc_status gmc_symbolic_add_boolean(gmc_symbolic *builder, const char *name, gmc_variable_role role,
                                    gmc_term *result) {
    CLEAR_RESULT(result);
    BEGIN_BUILDING(builder);
    REQUIRE(ctx, result);
    term *t = symbolic_add_boolean(s, checked_name(ctx, name, "="), role);
    return give_variable(&this_call, builder, t, result);
}

gmc_status gmc_symbolic_add_range(gmc_symbolic *builder, const char *name, gmc_variable_role role,
                                  int64_t low, int64_t high, gmc_term *result) {
    CLEAR_RESULT(result);
    BEGIN_BUILDING(builder);
    REQUIRE(ctx, result);
    term *t = symbolic_add_range(s, checked_name(ctx, name, "="), role, low, high);
    return give_variable(&this_call, builder, t, result);
}

gmc_status gmc_symbolic_add_enumeration(gmc_symbolic *builder, const char *name,
                                        gmc_variable_role role, const gmc_term *values,
                                        size_t count, gmc_term *result) {
    CLEAR_RESULT(result);
    BEGIN_BUILDING(builder);
    REQUIRE(ctx, result);
    term **terms = terms_of(builder, values, count);
    term *t = symbolic_add_enumeration(s, checked_name(ctx, name, "="), role, terms, count);
    return give_variable(&this_call, builder, t, result);
}

gmc_status gmc_symbolic_add_word(gmc_symbolic *builder, const char *name, gmc_variable_role role,
                                 uint32_t width, bool is_signed, gmc_term *result) {
    CLEAR_RESULT(result);
    BEGIN_BUILDING(builder);
    REQUIRE(ctx, result);
    term *t = symbolic_add_word(s, checked_name(ctx, name, "="), role, width, is_signed);
    return give_variable(&this_call, builder, t, result);
}

gmc_status gmc_term_boolean(gmc_symbolic *builder, bool value, gmc_term *result) {
    CLEAR_RESULT(result);
    BEGIN_BUILDING(builder);
    REQUIRE(ctx, result);
    return give(&this_call, builder, term_boolean(s, value), result);
}

gmc_status gmc_term_integer(gmc_symbolic *builder, int64_t value, gmc_term *result) {
    CLEAR_RESULT(result);
    BEGIN_BUILDING(builder);
    REQUIRE(ctx, result);
    return give(&this_call, builder, term_integer(s, value), result);
}

gmc_status gmc_term_symbol(gmc_symbolic *builder, const char *name, gmc_term *result) {
    CLEAR_RESULT(result);
    BEGIN_BUILDING(builder);
    REQUIRE(ctx, result);
    return give(&this_call, builder, term_symbol(s, checked_name(ctx, name, ",")), result);
}

gmc_status gmc_term_word(gmc_symbolic *builder, uint32_t width, bool is_signed, uint64_t value,
                         gmc_term *result) {
    CLEAR_RESULT(result);
    BEGIN_BUILDING(builder);
    REQUIRE(ctx, result);
    uint64_t limbs[MAX_WORD_WIDTH / 64] = {value};
    return give(&this_call, builder, term_word(s, width, is_signed, limbs), result);
}

gmc_status gmc_term_apply(gmc_symbolic *builder, gmc_term_op op, const gmc_term *operands,
                          size_t count, gmc_term *result) {
    bool is_an_operand = ((uintptr_t)result - (uintptr_t)operands) / sizeof *result < count;
    if (!is_an_operand)
        CLEAR_RESULT(result);
    BEGIN_BUILDING(builder);
    REQUIRE(ctx, result);
    circuit_limit_expansion(s->gates, count * sizeof *operands, scratch(ctx));
    term *t = term_apply(s, op, terms_of(builder, operands, count), count);
    return give(&this_call, builder, t, result);
}

gmc_status gmc_symbolic_add_domain(gmc_symbolic *builder, gmc_term condition) {
    BEGIN_BUILDING(builder);
    symbolic_add_domain(s, term_of(builder, condition));
    return END_CALL();
}

gmc_status gmc_symbolic_add_initial(gmc_symbolic *builder, gmc_term condition) {
    BEGIN_BUILDING(builder);
    symbolic_add_initial(s, term_of(builder, condition));
    return END_CALL();
}

gmc_status gmc_symbolic_add_letter(gmc_symbolic *builder, const char *name, gmc_term condition) {
    BEGIN_BUILDING(builder);
    symbolic_add_letter(s, checked_name(ctx, name, ""), term_of(builder, condition));
    return END_CALL();
}

/* Checked before the relation is named, so that a refused part leaves no relation behind. */
static term *boolean_of(gmc_symbolic *builder, gmc_term handle) {
    term *t = term_of(builder, handle);
    term_wire(builder->model, t);
    return t;
}

gmc_status gmc_symbolic_add_constraint(gmc_symbolic *builder, const char *relation,
                                       gmc_term condition) {
    BEGIN_BUILDING(builder);
    term *t = boolean_of(builder, condition);
    symbolic_add_constraint(s, symbolic_relation_named(s, checked_name(ctx, relation, "")), t);
    return END_CALL();
}

gmc_status gmc_symbolic_add_alternative(gmc_symbolic *builder, const char *relation,
                                        gmc_term condition, const gmc_term *changed, size_t count) {
    BEGIN_BUILDING(builder);
    term *t = boolean_of(builder, condition);
    uint32_t *indices = variables_of(builder, changed, count);
    uint32_t index = symbolic_relation_named(s, checked_name(ctx, relation, ""));
    symbolic_add_alternative(s, index, t, indices, count);
    return END_CALL();
}

gmc_status gmc_symbolic_add_observer(gmc_symbolic *builder, const char *relation,
                                     const gmc_term *observed, size_t count) {
    BEGIN_BUILDING(builder);
    uint32_t *indices = variables_of(builder, observed, count);
    symbolic_add_observer(s, checked_name(ctx, relation, ""), indices, count);
    return END_CALL();
}

gmc_status gmc_symbolic_add_justice(gmc_symbolic *builder, gmc_term condition) {
    BEGIN_BUILDING(builder);
    symbolic_add_fairness(s, NULL, term_of(builder, condition));
    return END_CALL();
}

gmc_status gmc_symbolic_add_compassion(gmc_symbolic *builder, gmc_term request, gmc_term response) {
    BEGIN_BUILDING(builder);
    symbolic_add_fairness(s, term_of(builder, request), term_of(builder, response));
    return END_CALL();
}

gmc_status gmc_symbolic_keep_reachable(gmc_symbolic *builder) {
    BEGIN_BUILDING(builder);
    s->keeps_reachable = true;
    return END_CALL();
}

/* Gives the conjunction of `known` and `conditions`. */
static wire require_some(symbolic *s, wire known, const wire_vec *conditions, const char *what) {
    for (size_t i = 0; i < conditions->count; i++)
        known = wire_and(s->gates, known, conditions->at[i]);
    if (conditions->count && !symbolic_is_satisfiable(s, term_of_wire(s, known), NULL))
        raise_error(s->ctx, GMC_ERROR_INPUT, "the model has no %s", what);
    return known;
}

gmc_status gmc_symbolic_finish(gmc_symbolic *builder, gmc_model **model) {
    CLEAR_RESULT(model);
    BEGIN_BUILDING(builder);
    REQUIRE(ctx, model);
    require_some(s, require_some(s, WIRE_TRUE, &s->domain, "state"), &s->initial, "initial state");
    for (size_t i = 0; i < s->variables.count; i++) {
        const variable *v = &s->variables.at[i];
        if (v->value->type == TYPE_BOOLEAN && v->role != GMC_VARIABLE_INPUT &&
            names_find(&s->model->letters, v->name, strlen(v->name)) == NO_INDEX)
            symbolic_add_letter(s, v->name, v->value);
    }
    *model = object_ref(symbolic_finish(s));
    return END_CALL();
}
