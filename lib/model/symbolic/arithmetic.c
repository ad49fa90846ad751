/* Integers are as wide as their bounds need, so their arithmetic is exact; words wrap. */
#include "model/symbolic/store.h"

typedef struct bounds {
    wide_integer low, high;
} bounds;

static wide_integer least(wide_integer a, wide_integer b) {
    return a < b ? a : b;
}

static wide_integer greatest(wide_integer a, wide_integer b) {
    return a > b ? a : b;
}

static bounds widened(bounds b, wide_integer value) {
    return (bounds){least(b.low, value), greatest(b.high, value)};
}

static bounds product_bounds(term *a, term *b) {
    wide_integer low = a->low, high = a->high;
    bounds corners = widened((bounds){low * b->low, low * b->low}, low * b->high);
    return widened(widened(corners, high * b->low), high * b->high);
}

/* The extremes are at the ends of the divisor's range, or next to zero. */
static bounds quotient_bounds(term *a, term *b) {
    const int64_t divisors[] = {b->low, b->high, -1, 0, 1};
    bounds result = {MAX_INTEGER, -MAX_INTEGER};
    for (size_t i = 0; i < COUNT_OF(divisors); i++) {
        int64_t d = divisors[i];
        if (b->low <= d && d <= b->high)
            result = widened(widened(result, d ? a->low / d : 0), d ? a->high / d : 0);
    }
    return result;
}

static bounds remainder_bounds(term *a, term *b) {
    bool may_be_zero = b->low <= 0 && b->high >= 0;
    wide_integer most = may_be_zero ? MAX_INTEGER : greatest(-b->low, b->high) - 1;
    return (bounds){greatest(least(a->low, 0), -most), least(greatest(a->high, 0), most)};
}

static bounds result_bounds(gmc_term_op op, term *a, term *b) {
    wide_integer low = a->low, high = a->high;
    switch (op) {
    case GMC_TERM_ADD: return (bounds){low + b->low, high + b->high};
    case GMC_TERM_SUBTRACT: return (bounds){low - b->high, high - b->low};
    case GMC_TERM_MULTIPLY: return product_bounds(a, b);
    case GMC_TERM_DIVIDE: return quotient_bounds(a, b);
    case GMC_TERM_MODULO: return remainder_bounds(a, b);
    case GMC_TERM_MIN: return (bounds){least(low, b->low), least(high, b->high)};
    case GMC_TERM_MAX: return (bounds){greatest(low, b->low), greatest(high, b->high)};
    default: return (bounds){least(low, b->low), greatest(high, b->high)};
    }
}

static bool is_signed(term *t) {
    return t->type == TYPE_INTEGER || t->type == TYPE_SIGNED;
}

vector term_at_width(symbolic *s, term *t, uint32_t width) {
    vector bits = bits_of(t);
    return vector_resize(workshop_of(s), bits, width,
                         is_signed(t) ? vector_sign(bits) : WIRE_FALSE);
}

static uint32_t common_width(term *a, term *b) {
    return a->count > b->count ? a->count : b->count;
}

wire term_is_equal(symbolic *s, term *a, term *b) {
    uint32_t width = common_width(a, b);
    if (a->type == TYPE_INTEGER) {
        if (a->high < b->low || b->high < a->low)
            return WIRE_FALSE;
        /* Integers that are less than 2^n apart are told apart by their low n bits. */
        wide_integer apart =
            greatest((wide_integer)a->high - b->low, (wide_integer)b->high - a->low);
        width = apart ? 64 - (uint32_t)__builtin_clzll((uint64_t)apart) : 0;
    }
    join_origins(s, a, b);
    return vector_equal(workshop_of(s), term_at_width(s, a, width), term_at_width(s, b, width));
}

wire term_is_less(symbolic *s, term *a, term *b) {
    if (a->type == TYPE_INTEGER && (a->high < b->low || a->low >= b->high))
        return a->high < b->low;
    uint32_t width = common_width(a, b);
    join_origins(s, a, b);
    return vector_less(workshop_of(s), term_at_width(s, a, width), term_at_width(s, b, width),
                       is_signed(a));
}

static vector calculate(symbolic *s, gmc_term_op op, term *a, term *b, uint32_t width,
                        wire takes_first) {
    workshop w = workshop_of(s);
    if (op == GMC_TERM_DIVIDE || op == GMC_TERM_MODULO)
        return vector_divide(w, term_at_width(s, a, width > a->count ? width : a->count),
                             bits_of(b), is_signed(a), op == GMC_TERM_MODULO);
    vector x = term_at_width(s, a, width), y = term_at_width(s, b, width);
    switch (op) {
    case GMC_TERM_ADD: return vector_add(w, x, y);
    case GMC_TERM_SUBTRACT: return vector_subtract(w, x, y);
    case GMC_TERM_MULTIPLY: return vector_multiply(w, x, y);
    default: return vector_if(w, takes_first, x, y);
    }
}

static term *combine(symbolic *s, gmc_term_op op, term *a, term *b, wire takes_first) {
    uint32_t origin = join_origins(s, a, b);
    if (term_is_word(a))
        return word_of_bits(s, is_signed(a), calculate(s, op, a, b, a->width, takes_first), origin);
    bounds range = result_bounds(op, a, b);
    vector bits = calculate(s, op, a, b, integer_width(s, range.low, range.high), takes_first);
    return integer_of_bits(s, (int64_t)range.low, (int64_t)range.high, bits, origin);
}

term *term_calculate(symbolic *s, gmc_term_op op, term *a, term *b) {
    wire takes_first = op == GMC_TERM_MIN   ? term_is_less(s, a, b)
                       : op == GMC_TERM_MAX ? term_is_less(s, b, a)
                                            : WIRE_FALSE;
    return combine(s, op, a, b, takes_first);
}

term *term_negate(symbolic *s, term *a) {
    if (!term_is_word(a))
        return term_calculate(s, GMC_TERM_SUBTRACT, term_integer(s, 0), a);
    vector bits = vector_negate_if(workshop_of(s), WIRE_TRUE, bits_of(a));
    return word_of_bits(s, is_signed(a), bits, a->origin);
}

term *term_mux(symbolic *s, wire condition, term *a, term *b) {
    if (a->type == TYPE_BOOLEAN)
        return term_of_wire(s, wire_if(s->gates, condition, a->bits[0], b->bits[0]));
    return combine(s, GMC_TERM_IF, a, b, condition);
}
