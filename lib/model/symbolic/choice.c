/* The terms that are not vectors of bits. They keep their structure until they are compared, so
 * that a choice among thousands of symbols costs what its branches do. */
#include "model/symbolic/store.h"

#include "base/stack.h"

#include <stdlib.h>
#include <string.h>

static int compare_values(const void *first, const void *second) {
    term *a = *(term *const *)first, *b = *(term *const *)second;
    if (a->form != b->form)
        return a->form == FORM_BITS ? -1 : 1;
    return (a->low > b->low) - (a->low < b->low);
}

const enumeration *enumeration_new(symbolic *s, term *const *values, size_t count) {
    enumeration *e = pool_alloc(s->terms->work, sizeof *e + count * sizeof(term *), 1);
    for (size_t i = 0; i < count; i++) {
        if (values[i]->form != FORM_SYMBOL && !is_integer_constant(values[i]))
            RAISE_TERM(s, GMC_ERROR_INPUT, "an enumeration lists symbols and integer constants");
        e->values[i] = values[i];
    }
    qsort(e->values, count, sizeof(term *), compare_values);
    for (size_t i = 0; i < count; i++)
        if (!e->count || e->values[i] != e->values[e->count - 1])
            e->values[e->count++] = e->values[i];
    names *known = &s->terms->enumerations;
    uint32_t index = names_add(known, (const char *)e, sizeof *e + e->count * sizeof(term *));
    return (const enumeration *)(const void *)names_at(known, index);
}

uint32_t enumeration_find(const enumeration *e, term *value) {
    term *const *found = bsearch(&value, e->values, e->count, sizeof(term *), compare_values);
    return found ? (uint32_t)(found - e->values) : NO_INDEX;
}

term *term_coded(symbolic *s, const enumeration *e, vector code, bool is_set) {
    uint32_t integers = 0;
    while (integers < e->count && e->values[integers]->form == FORM_BITS)
        integers++;
    term head = {.type = integers == e->count ? TYPE_INTEGER : TYPE_SYMBOLIC,
                 .form = FORM_CODED,
                 .is_set = is_set,
                 .has_integers = integers > 0,
                 .low = integers ? e->values[0]->low : 0,
                 .high = integers ? e->values[integers - 1]->low : 0,
                 .values = e};
    return term_intern(s, &head, code);
}

term *term_range(symbolic *s, int64_t low, int64_t high) {
    if (low > high)
        RAISE_TERM(s, GMC_ERROR_INPUT, "the range %lld..%lld is empty", (long long)low,
                   (long long)high);
    integer_width(s, low, high);
    term head = {.type = TYPE_INTEGER,
                 .form = FORM_RANGE,
                 .is_set = true,
                 .has_integers = true,
                 .low = low,
                 .high = high};
    return term_intern(s, &head, (vector){0});
}

static bool is_scalar(term *t) {
    return t->type == TYPE_INTEGER || t->type == TYPE_SYMBOLIC;
}

void require_comparable(symbolic *s, term *a, term *b) {
    if (!(is_scalar(a) && is_scalar(b)) && (a->type != b->type || a->width != b->width))
        RAISE_TERM(s, GMC_ERROR_INPUT, "%s does not go with %s", term_type_name(s, a),
                   term_type_name(s, b));
}

static term *pair(symbolic *s, term_form form, term *a, term *b, vector condition) {
    struct term head = {.type = a->type == b->type ? a->type : TYPE_SYMBOLIC,
                        .form = form,
                        .is_set = form == FORM_UNION || a->is_set || b->is_set,
                        .has_integers = a->has_integers || b->has_integers,
                        .width = a->width,
                        .left = a,
                        .right = b};
    if (head.has_integers) {
        term *x = a->has_integers ? a : b, *y = b->has_integers ? b : a;
        head.low = x->low < y->low ? x->low : y->low;
        head.high = x->high > y->high ? x->high : y->high;
    }
    return term_intern(s, &head, condition);
}

term *term_choice(symbolic *s, wire condition, term *then, term *otherwise) {
    require_comparable(s, then, otherwise);
    if (condition <= WIRE_TRUE || then == otherwise)
        return condition == WIRE_TRUE ? then : otherwise;
    if (then->form == FORM_BITS && otherwise->form == FORM_BITS)
        return term_mux(s, condition, then, otherwise);
    return pair(s, FORM_CHOICE, then, otherwise, (vector){&condition, 1});
}

term *term_union(symbolic *s, term *a, term *b) {
    require_comparable(s, a, b);
    return a == b ? a : pair(s, FORM_UNION, a, b, (vector){0});
}

/* Their addresses are keys of the store's conversions. */
static const char AS_NEXT = 'n', AS_BITS = 'b';

DEEPER2(term *, advance, symbolic *, term *)

static term *advance(symbolic *s, term *t) {
    if (!(t->uses & USES_STATE))
        return t;
    if (stack_is_low(s->ctx))
        return advance_deeper(s->ctx, s, t);
    term *known = map_get(&s->terms->conversions, t, &AS_NEXT);
    if (known)
        return known;
    struct term head = *t;
    if (t->left) {
        head.left = advance(s, t->left);
        head.right = advance(s, t->right);
    }
    wire *bits = NEW_ARRAY(s->terms->work, wire, t->count);
    for (uint32_t i = 0; i < t->count; i++)
        bits[i] = wire_next(s->gates, t->bits[i]);
    term *next = term_intern(s, &head, (vector){bits, t->count});
    return map_put(&s->terms->conversions, t, &AS_NEXT, (void *)next);
}

term *term_next(symbolic *s, term *t) {
    if (t->uses & (USES_NEXT | USES_INPUT))
        RAISE_TERM(s, GMC_ERROR_INPUT, "%s has no next value",
                   t->uses & USES_NEXT ? "a next value" : "an input");
    return advance(s, t);
}

/* The value among the codes that start at `first` and differ in their low `depth` bits. */
static term *decode(symbolic *s, term *t, uint32_t first, uint32_t depth) {
    if (depth-- == 0)
        return t->values->values[first];
    uint32_t middle = first + (1U << depth);
    term *lower = decode(s, t, first, depth);
    if (middle >= t->values->count)
        return lower;
    return term_mux(s, t->bits[depth], decode(s, t, middle, depth), lower);
}

DEEPER2(term *, flatten, symbolic *, term *)

static term *flatten(symbolic *s, term *t) {
    if (t->form == FORM_BITS)
        return t;
    if (stack_is_low(s->ctx))
        return flatten_deeper(s->ctx, s, t);
    term *flat = map_get(&s->terms->conversions, t, &AS_BITS);
    if (flat)
        return flat;
    if (t->form == FORM_CODED) {
        flat = decode(s, t, 0, t->count);
    } else {
        term *then = flatten(s, t->left);
        flat = term_mux(s, t->bits[0], then, flatten(s, t->right));
    }
    return map_put(&s->terms->conversions, t, &AS_BITS, (void *)flat);
}

term *term_as_bits(symbolic *s, term *t) {
    if (t->is_set || t->type == TYPE_SYMBOLIC)
        RAISE_TERM(s, GMC_ERROR_INPUT, "expected a number, not %s", term_type_name(s, t));
    return flatten(s, t);
}
