/* Whether a value, or all of a set, is in another. Between two values that is equality. */
#include "model/symbolic/store.h"

#include "base/progress.h"
#include "base/stack.h"

enum { MAX_RANGE_BY_VALUE = 1 << 20 };

static bool is_constant(term *t) {
    return t->form == FORM_SYMBOL || is_integer_constant(t);
}

static wire has_code(symbolic *s, term *coded, uint32_t code) {
    wire all = WIRE_TRUE;
    for (uint32_t i = 0; i < coded->count; i++)
        all = wire_and(s->gates, all, coded->bits[i] ^ !(code >> i & 1));
    return all;
}

DEEPER3(wire, member, symbolic *, term *, term *)

/* Some value of `coded` is the one that it has, and is in `other` or, if `is_flipped`, has `other`
 * in it. */
static wire by_values(symbolic *s, term *coded, term *other, bool is_flipped) {
    wire any = WIRE_FALSE;
    for (uint32_t code = 0; code < coded->values->count; code++) {
        term *value = coded->values->values[code];
        wire matches = is_flipped ? member(s, other, value) : member(s, value, other);
        if (matches != WIRE_FALSE)
            any = wire_or(s->gates, any, wire_and(s->gates, has_code(s, coded, code), matches));
    }
    return any;
}

static wire in_range(symbolic *s, term *a, term *range) {
    if (!a->has_integers)
        return WIRE_FALSE;
    if (a->type == TYPE_INTEGER && range->low <= a->low && a->high <= range->high)
        return WIRE_TRUE;
    if (a->form == FORM_CODED)
        return by_values(s, a, range, false);
    if (a->form == FORM_RANGE)
        return WIRE_FALSE;
    wire below = term_is_less(s, a, term_integer(s, range->low));
    return wire_not(wire_or(s->gates, below, term_is_less(s, term_integer(s, range->high), a)));
}

static wire covers_range(symbolic *s, term *range, term *b) {
    if (!b->has_integers || range->low < b->low || range->high > b->high)
        return WIRE_FALSE;
    if ((wide_integer)range->high - range->low > MAX_RANGE_BY_VALUE)
        RAISE_TERM(s, GMC_ERROR_LIMIT, "a range of more than %d values is compared with a set",
                   MAX_RANGE_BY_VALUE);
    wire all = WIRE_TRUE;
    for (int64_t value = range->low; value <= range->high && all != WIRE_FALSE; value++)
        all = wire_and(s->gates, all, member(s, term_integer(s, value), b));
    return all;
}

static wire in_coded(symbolic *s, term *a, term *b) {
    if (a->form != FORM_CODED)
        return by_values(s, b, a, true);
    if (a->values != b->values)
        return by_values(s, a, b, false);
    return b->is_set ? WIRE_TRUE : vector_equal(workshop_of(s), bits_of(a), bits_of(b));
}

static wire decompose(symbolic *s, term *a, term *b) {
    circuit *c = s->gates;
    if (a->form == FORM_UNION) {
        wire left = member(s, a->left, b);
        return wire_and(c, left, member(s, a->right, b));
    }
    if (a->form == FORM_CHOICE) {
        wire then = member(s, a->left, b);
        return wire_if(c, a->bits[0], then, member(s, a->right, b));
    }
    if (b->form == FORM_CHOICE) {
        wire then = member(s, a, b->left);
        return wire_if(c, b->bits[0], then, member(s, a, b->right));
    }
    if (b->form == FORM_RANGE)
        return in_range(s, a, b);
    if (a->form == FORM_RANGE)
        return covers_range(s, a, b);
    if (b->form == FORM_UNION) {
        wire left = member(s, a, b->left);
        return wire_or(c, left, member(s, a, b->right));
    }
    if (b->form == FORM_CODED)
        return in_coded(s, a, b);
    if (a->form == FORM_CODED)
        return by_values(s, a, b, false);
    return a->form == FORM_BITS && b->form == FORM_BITS ? term_is_equal(s, a, b) : WIRE_FALSE;
}

static wire has_value(symbolic *s, term *coded, term *constant) {
    uint32_t code = enumeration_find(coded->values, constant);
    return code == NO_INDEX ? WIRE_FALSE : has_code(s, coded, code);
}

static wire member(symbolic *s, term *a, term *b) {
    spend(s->ctx, 2);
    if (a == b || (is_constant(a) && is_constant(b)))
        return a == b;
    if (is_constant(a) && b->form == FORM_CODED)
        return has_value(s, b, a);
    if (a->form == FORM_CODED && is_constant(b))
        return has_value(s, a, b);
    if (stack_is_low(s->ctx))
        return member_deeper(s->ctx, s, a, b);
    uintptr_t known = map_find(&s->terms->memberships, (uintptr_t)a, (uintptr_t)b);
    if (!known) {
        known = decompose(s, a, b) + 1;
        map_store(&s->terms->memberships, (uintptr_t)a, (uintptr_t)b, known);
    }
    return (wire)(known - 1);
}

wire term_is_member(symbolic *s, term *a, term *b) {
    require_comparable(s, a, b);
    return member(s, a, b);
}
