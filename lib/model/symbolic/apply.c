/* The operations on terms: their operands' number and types, and what each comes down to. */
#include "model/symbolic/store.h"

enum { ANY_NUMBER = 0 };

typedef struct operation {
    const char *name;
    uint8_t fewest, most;
} operation;

static const operation OPERATIONS[] = {
    [GMC_TERM_NEXT] = {"next", 1, 1},
    [GMC_TERM_NOT] = {"'!'", 1, 1},
    [GMC_TERM_AND] = {"'&'", 0, ANY_NUMBER},
    [GMC_TERM_OR] = {"'|'", 0, ANY_NUMBER},
    [GMC_TERM_XOR] = {"xor", 0, ANY_NUMBER},
    [GMC_TERM_IFF] = {"'<->'", 2, 2},
    [GMC_TERM_IMPLIES] = {"'->'", 2, 2},
    [GMC_TERM_IF] = {"a choice", 3, 3},
    [GMC_TERM_EQUAL] = {"'='", 2, 2},
    [GMC_TERM_NOT_EQUAL] = {"'!='", 2, 2},
    [GMC_TERM_LESS] = {"'<'", 2, 2},
    [GMC_TERM_LESS_EQUAL] = {"'<='", 2, 2},
    [GMC_TERM_GREATER] = {"'>'", 2, 2},
    [GMC_TERM_GREATER_EQUAL] = {"'>='", 2, 2},
    [GMC_TERM_NEGATE] = {"'-'", 1, 1},
    [GMC_TERM_ADD] = {"'+'", 0, ANY_NUMBER},
    [GMC_TERM_SUBTRACT] = {"'-'", 2, 2},
    [GMC_TERM_MULTIPLY] = {"'*'", 0, ANY_NUMBER},
    [GMC_TERM_DIVIDE] = {"'/'", 2, 2},
    [GMC_TERM_MODULO] = {"mod", 2, 2},
    [GMC_TERM_ABS] = {"abs", 1, 1},
    [GMC_TERM_MIN] = {"min", 1, ANY_NUMBER},
    [GMC_TERM_MAX] = {"max", 1, ANY_NUMBER},
    [GMC_TERM_UNION] = {"union", 1, ANY_NUMBER},
    [GMC_TERM_RANGE] = {"a range", 2, 2},
    [GMC_TERM_IN] = {"in", 2, 2},
    [GMC_TERM_SHIFT_LEFT] = {"'<<'", 2, 2},
    [GMC_TERM_SHIFT_RIGHT] = {"'>>'", 2, 2},
    [GMC_TERM_CONCATENATE] = {"'::'", 2, 2},
    [GMC_TERM_SELECT] = {"a selection of bits", 3, 3},
    [GMC_TERM_RESIZE] = {"resize", 2, 2},
    [GMC_TERM_TO_BOOLEAN] = {"a conversion to a Boolean", 1, 1},
    [GMC_TERM_TO_INTEGER] = {"a conversion to an integer", 1, 1},
    [GMC_TERM_TO_UNSIGNED] = {"a conversion to a word", 1, 2},
    [GMC_TERM_TO_SIGNED] = {"a conversion to a word", 1, 2},
};

enum {
    BOOLEANS = 1 << TYPE_BOOLEAN,
    INTEGERS = 1 << TYPE_INTEGER,
    WORDS = 1 << TYPE_UNSIGNED | 1 << TYPE_SIGNED,
    NUMBERS = INTEGERS | WORDS,
    VALUES = BOOLEANS | NUMBERS | 1 << TYPE_SYMBOLIC
};

static term *checked(symbolic *s, gmc_term_op op, term *t, unsigned types) {
    if (t->is_set || !(types >> t->type & 1))
        RAISE_TERM(s, GMC_ERROR_INPUT, "%s does not take %s", OPERATIONS[op].name,
                   term_type_name(s, t));
    return t;
}

static term *operand(symbolic *s, gmc_term_op op, term *t, unsigned types) {
    return term_as_bits(s, checked(s, op, t, types));
}

static int64_t constant(symbolic *s, gmc_term_op op, term *t) {
    int64_t value;
    if (!term_constant(checked(s, op, t, NUMBERS), &value))
        RAISE_TERM(s, GMC_ERROR_INPUT, "%s needs a constant here", OPERATIONS[op].name);
    return value;
}

static wire connect(circuit *c, gmc_term_op op, wire a, wire b) {
    switch (op) {
    case GMC_TERM_NOT: return wire_not(a);
    case GMC_TERM_AND: return wire_and(c, a, b);
    case GMC_TERM_OR: return wire_or(c, a, b);
    case GMC_TERM_XOR: return wire_xor(c, a, b);
    case GMC_TERM_IFF: return wire_iff(c, a, b);
    default: return wire_or(c, wire_not(a), b);
    }
}

static term *bitwise(symbolic *s, gmc_term_op op, term *a, term *b) {
    require_comparable(s, checked(s, op, a, BOOLEANS | WORDS), checked(s, op, b, BOOLEANS | WORDS));
    if (a->type == TYPE_BOOLEAN)
        return term_of_wire(s, connect(s->gates, op, a->bits[0], b->bits[0]));
    wire *bits = NEW_ARRAY(s->terms->work, wire, a->width);
    for (uint32_t i = 0; i < a->width; i++)
        bits[i] = connect(s->gates, op, a->bits[i], b->bits[i]);
    return word_of_bits(s, a->type == TYPE_SIGNED, (vector){bits, a->width}, join_origins(s, a, b));
}

static term *numeric(symbolic *s, gmc_term_op op, term *a, term *b) {
    a = operand(s, op, a, NUMBERS);
    b = operand(s, op, b, NUMBERS);
    require_comparable(s, a, b);
    switch (op) {
    case GMC_TERM_LESS: return term_of_wire(s, term_is_less(s, a, b));
    case GMC_TERM_LESS_EQUAL: return term_of_wire(s, wire_not(term_is_less(s, b, a)));
    case GMC_TERM_GREATER: return term_of_wire(s, term_is_less(s, b, a));
    case GMC_TERM_GREATER_EQUAL: return term_of_wire(s, wire_not(term_is_less(s, a, b)));
    default: return term_calculate(s, op, a, b);
    }
}

static term *absolute(symbolic *s, term *a) {
    if (a->type == TYPE_UNSIGNED)
        return a;
    term *result = term_mux(s, vector_sign(bits_of(a)), term_negate(s, a), a);
    if (term_is_word(a) || result->low >= 0)
        return result;
    return integer_of_bits(s, 0, result->high, bits_of(result), result->origin);
}

static term *shift(symbolic *s, gmc_term_op op, term *a, term *amount) {
    bool is_left = op == GMC_TERM_SHIFT_LEFT, is_signed = a->type == TYPE_SIGNED;
    wire fill = is_signed && !is_left ? vector_sign(bits_of(a)) : WIRE_FALSE;
    vector bits = vector_shift(workshop_of(s), bits_of(a), bits_of(amount), is_left, fill);
    return word_of_bits(s, is_signed, bits, a->origin);
}

static term *concatenate(symbolic *s, term *high, term *low) {
    vector bits = vector_concatenate(workshop_of(s), bits_of(high), bits_of(low));
    bool follows_low = low->origin && (!high->origin || low->width >= high->width);
    return word_of_bits(s, false, bits, follows_low ? low->origin : high->origin);
}

static term *select_bits(symbolic *s, term *a, int64_t high, int64_t low) {
    if (low < 0 || low > high || high >= a->width)
        RAISE_TERM(s, GMC_ERROR_INPUT, "%s has no bits %lld down to %lld", term_type_name(s, a),
                   (long long)high, (long long)low);
    vector bits = {a->bits + low, (uint32_t)(high - low + 1)};
    return word_of_bits(s, false, bits, 2 * bits.count >= a->width ? a->origin : 0);
}

static term *to_word(symbolic *s, term *a, bool is_signed, int64_t width) {
    require_width(s, width);
    return word_of_bits(s, is_signed, term_at_width(s, a, (uint32_t)width), a->origin);
}

static term *resize(symbolic *s, term *a, int64_t width) {
    term *cut = to_word(s, a, a->type == TYPE_SIGNED, width);
    if (a->type == TYPE_UNSIGNED || width >= a->width)
        return cut;
    vector rest = {a->bits, cut->width - 1};
    vector bits = vector_resize(workshop_of(s), rest, cut->width, vector_sign(bits_of(a)));
    return word_of_bits(s, true, bits, a->origin);
}

static term *to_integer(symbolic *s, term *a) {
    if (a->type == TYPE_INTEGER)
        return a;
    vector bits = term_at_width(s, a, a->count + 1);
    while (bits.count > 1 && bits.at[bits.count - 2] == vector_sign(bits))
        bits.count--;
    wide_integer size = (wide_integer)1 << (bits.count < 66 ? bits.count - 1 : 65);
    wide_integer low = vector_sign(bits) == WIRE_FALSE ? 0 : -size;
    integer_width(s, low, size - 1);
    return integer_of_bits(s, (int64_t)low, (int64_t)(size - 1), bits, a->origin);
}

static term *convert(symbolic *s, gmc_term_op op, term *const *operands, size_t count) {
    term *a = operand(s, op, operands[0], BOOLEANS | NUMBERS);
    if (op == GMC_TERM_TO_BOOLEAN)
        return term_of_wire(s, vector_is_nonzero(workshop_of(s), bits_of(a)));
    if (op == GMC_TERM_TO_INTEGER)
        return to_integer(s, a);
    if (count == 1 && a->type == TYPE_INTEGER)
        RAISE_TERM(s, GMC_ERROR_INPUT, "an integer needs a width to become a word");
    int64_t width = count == 2 ? constant(s, op, operands[1]) : a->count;
    return to_word(s, a, op == GMC_TERM_TO_SIGNED, width);
}

static term *on_word(symbolic *s, gmc_term_op op, term *const *operands) {
    term *a = checked(s, op, operands[0], WORDS);
    switch (op) {
    case GMC_TERM_CONCATENATE: return concatenate(s, a, checked(s, op, operands[1], WORDS));
    case GMC_TERM_SELECT:
        return select_bits(s, a, constant(s, op, operands[1]), constant(s, op, operands[2]));
    case GMC_TERM_RESIZE: return resize(s, a, constant(s, op, operands[1]));
    default: return shift(s, op, a, operand(s, op, operands[1], NUMBERS));
    }
}

/* As a balanced tree, which keeps sums narrow and recursion shallow. */
static term *fold(symbolic *s, gmc_term_op op, term *const *operands, size_t count) {
    bool is_bitwise = op <= GMC_TERM_XOR;
    if (count == 0)
        return is_bitwise ? term_boolean(s, op == GMC_TERM_AND)
                          : term_integer(s, op == GMC_TERM_MULTIPLY);
    if (count == 1)
        return op == GMC_TERM_UNION
                   ? operands[0]
                   : checked(s, op, operands[0], is_bitwise ? BOOLEANS | WORDS : NUMBERS);
    term *a = fold(s, op, operands, count / 2);
    term *b = fold(s, op, operands + count / 2, count - count / 2);
    if (op == GMC_TERM_UNION)
        return term_union(s, a, b);
    return is_bitwise ? bitwise(s, op, a, b) : numeric(s, op, a, b);
}

static term *equality(symbolic *s, gmc_term_op op, term *a, term *b) {
    wire equal = term_is_member(s, checked(s, op, a, VALUES), checked(s, op, b, VALUES));
    return term_of_wire(s, equal ^ (op == GMC_TERM_NOT_EQUAL));
}

static void require_count(symbolic *s, gmc_term_op op, size_t count) {
    if ((size_t)op >= COUNT_OF(OPERATIONS))
        raise_error(s->ctx, GMC_ERROR_MISUSE, "there is no operation %d on terms", (int)op);
    const operation *o = &OPERATIONS[op];
    if (count < o->fewest || (o->most != ANY_NUMBER && count > o->most))
        RAISE_TERM(s, GMC_ERROR_INPUT, "%s does not take %zu operand%s", o->name, count,
                   count == 1 ? "" : "s");
}

term *term_apply(symbolic *s, gmc_term_op op, term *const *operands, size_t count) {
    require_count(s, op, count);
    pool_clear(s->terms->work);
    if (OPERATIONS[op].most == ANY_NUMBER)
        return fold(s, op, operands, count);
    term *a = operands[0], *b = operands[count > 1];
    switch (op) {
    case GMC_TERM_NEXT: return term_next(s, a);
    case GMC_TERM_NOT:
    case GMC_TERM_IFF:
    case GMC_TERM_IMPLIES: return bitwise(s, op, a, b);
    case GMC_TERM_IF: return term_choice(s, term_wire(s, a), b, operands[2]);
    case GMC_TERM_EQUAL:
    case GMC_TERM_NOT_EQUAL: return equality(s, op, a, b);
    case GMC_TERM_NEGATE: return term_negate(s, operand(s, op, a, NUMBERS));
    case GMC_TERM_ABS: return absolute(s, operand(s, op, a, NUMBERS));
    case GMC_TERM_RANGE: return term_range(s, constant(s, op, a), constant(s, op, b));
    case GMC_TERM_IN: return term_of_wire(s, term_is_member(s, a, b));
    default:
        if (op >= GMC_TERM_TO_BOOLEAN)
            return convert(s, op, operands, count);
        return op >= GMC_TERM_SHIFT_LEFT ? on_word(s, op, operands) : numeric(s, op, a, b);
    }
}
