/* Declaring variables, and the codes of their values. */
#include "model/symbolic/store.h"

#include <string.h>

static const unsigned USES[] = {[GMC_VARIABLE_STATE] = USES_STATE,
                                [GMC_VARIABLE_INPUT] = USES_INPUT,
                                [GMC_VARIABLE_PARAMETER] = USES_PARAMETER};

wire symbolic_leaf(symbolic *s, uint32_t bit) {
    return wire_leaf(s->gates, bit, USES[symbolic_owner(s, bit)->role]);
}

static uint32_t bits_for(uint64_t greatest_code) {
    return greatest_code ? 64 - (uint32_t)__builtin_clzll(greatest_code) : 0;
}

/* The leaves that the next variable will have. */
static vector fresh_bits(symbolic *s, gmc_variable_role role, uint32_t count) {
    if ((size_t)role >= COUNT_OF(USES))
        raise_error(s->ctx, GMC_ERROR_MISUSE, "there is no role %d of a variable", (int)role);
    if (s->owners.count + count > MAX_MODEL_BITS)
        RAISE_TERM(s, GMC_ERROR_LIMIT, "the variables need more than %d bits", MAX_MODEL_BITS);
    if (s->variables.count == MAX_MODEL_BITS)
        RAISE_TERM(s, GMC_ERROR_LIMIT, "there are more than %d variables", MAX_MODEL_BITS);
    wire *bits = NEW_ARRAY(s->terms->work, wire, count);
    for (uint32_t i = 0; i < count; i++)
        bits[i] = wire_leaf(s->gates, (uint32_t)s->owners.count + i, USES[role]);
    return (vector){bits, count};
}

static uint32_t next_origin(const symbolic *s) {
    return (uint32_t)s->variables.count + 1;
}

static term *declare(symbolic *s, const char *name, variable v) {
    uint32_t index = (uint32_t)s->variables.count;
    if (names_find(&s->variable_names, name, strlen(name)) != NO_INDEX)
        RAISE_TERM(s, GMC_ERROR_NAME, "there are two variables called '%s'", name);
    vec_reserve(s->memory, &s->variables, index + 1);
    vec_reserve(s->memory, &s->kin, index + 1);
    vec_reserve(s->memory, &s->owners, s->owners.count + v.bit_count);
    v.name = names_at(&s->variable_names, names_add(&s->variable_names, name, strlen(name)));
    v.first_bit = (uint32_t)s->owners.count;
    vec_push(s->memory, &s->variables, v);
    vec_push(s->memory, &s->kin, index);
    for (uint32_t i = 0; i < v.bit_count; i++)
        vec_push(s->memory, &s->owners, index);
    pool_clear(s->terms->work);
    return v.value;
}

term *symbolic_add_boolean(symbolic *s, const char *name, gmc_variable_role role) {
    term *value = term_of_wire(s, fresh_bits(s, role, 1).at[0]);
    return declare(s, name,
                   (variable){.role = role, .value = value, .bit_count = 1, .is_valid = WIRE_TRUE});
}

term *symbolic_add_word(symbolic *s, const char *name, gmc_variable_role role, uint32_t width,
                        bool is_signed) {
    require_width(s, width);
    term *value = word_of_bits(s, is_signed, fresh_bits(s, role, width), next_origin(s));
    variable v = {.role = role, .value = value, .bit_count = width, .is_valid = WIRE_TRUE};
    return declare(s, name, v);
}

static wire is_at_most(workshop w, vector code, int64_t bound) {
    return wire_not(vector_less(w, vector_constant(w, bound, code.count), code, false));
}

/* The code is the value's low bits. So no adder stands between a variable and its arithmetic, and
 * the bits of variables with different ranges still line up. */
term *symbolic_add_range(symbolic *s, const char *name, gmc_variable_role role, int64_t low,
                         int64_t high) {
    workshop w = workshop_of(s);
    variable v = {.role = role, .type = term_range(s, low, high)};
    v.bit_count = bits_for((uint64_t)high - (uint64_t)low);
    vector code = fresh_bits(s, role, v.bit_count);
    uint32_t upper = v.bit_count < 64 ? 64 - v.bit_count : 0;
    vector low_page = {vector_constant(w, low, 64).at + v.bit_count, upper};
    vector high_page = {vector_constant(w, high, 64).at + v.bit_count, upper};
    wire from_low = wire_not(vector_less(w, code, vector_constant(w, low, code.count), false));
    wire to_high = is_at_most(w, code, high);
    bool wraps = vector_equal(w, low_page, high_page) == WIRE_FALSE || (!upper && low < 0);
    bool is_full = upper && (uint64_t)high - (uint64_t)low == (UINT64_C(1) << v.bit_count) - 1;
    v.is_valid = is_full ? WIRE_TRUE
                 : wraps ? wire_or(s->gates, from_low, to_high)
                         : wire_and(s->gates, from_low, to_high);
    vector bits = vector_concatenate(w, vector_if(w, from_low, low_page, high_page), code);
    v.value = integer_of_bits(s, low, high, bits, next_origin(s));
    return declare(s, name, v);
}

term *symbolic_add_enumeration(symbolic *s, const char *name, gmc_variable_role role,
                               term *const *values, size_t count) {
    if (!count)
        RAISE_TERM(s, GMC_ERROR_INPUT, "the variable '%s' has no values", name);
    const enumeration *e = enumeration_new(s, values, count);
    variable v = {.role = role, .type = term_coded(s, e, (vector){0}, true)};
    if (v.type->type == TYPE_INTEGER && (wide_integer)v.type->high - v.type->low == e->count - 1)
        return symbolic_add_range(s, name, role, v.type->low, v.type->high);
    v.bit_count = bits_for(e->count - 1);
    vector code = fresh_bits(s, role, v.bit_count);
    v.is_valid = is_at_most(workshop_of(s), code, e->count - 1);
    v.value = term_coded(s, e, code, false);
    return declare(s, name, v);
}

term *symbolic_fits(symbolic *s, const variable *v, term *value) {
    require_comparable(s, v->value, value);
    return term_of_wire(s, v->type ? term_is_member(s, value, v->type) : WIRE_TRUE);
}
