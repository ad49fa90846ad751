#include "model/symbolic/vector.h"

#include "base/progress.h"

static wire *new_wires(workshop w, uint32_t count) {
    spend(w.memory->ctx, count);
    return pool_alloc_raw(w.memory, count, sizeof(wire));
}

static void release(workshop w, vector a) {
    pool_release(w.memory, (void *)a.at, a.count * sizeof(wire));
}

vector vector_constant(workshop w, int64_t value, uint32_t width) {
    wire *bits = new_wires(w, width);
    for (uint32_t i = 0; i < width; i++)
        bits[i] = (uint64_t)value >> (i < 63 ? i : 63) & 1;
    return (vector){bits, width};
}

vector vector_resize(workshop w, vector a, uint32_t width, wire fill) {
    if (width <= a.count)
        return (vector){a.at, width};
    wire *bits = new_wires(w, width);
    for (uint32_t i = 0; i < width; i++)
        bits[i] = i < a.count ? a.at[i] : fill;
    return (vector){bits, width};
}

vector vector_concatenate(workshop w, vector high, vector low) {
    uint32_t width = high.count + low.count;
    wire *bits = new_wires(w, width);
    for (uint32_t i = 0; i < width; i++)
        bits[i] = i < low.count ? low.at[i] : high.at[i - low.count];
    return (vector){bits, width};
}

vector vector_if(workshop w, wire condition, vector then, vector otherwise) {
    wire *bits = new_wires(w, then.count);
    for (uint32_t i = 0; i < then.count; i++)
        bits[i] = wire_if(w.gates, condition, then.at[i], otherwise.at[i]);
    return (vector){bits, then.count};
}

/* Adds a bit to `*sum`, and gives the carry. */
static wire add_bit(circuit *c, wire *sum, wire bit, wire carry) {
    wire differ = wire_xor(c, *sum, bit);
    *sum = wire_xor(c, differ, carry);
    return wire_if(c, differ, carry, bit);
}

static vector add_or_subtract(workshop w, vector a, vector b, wire subtracts) {
    wire *bits = new_wires(w, a.count), carry = subtracts;
    for (uint32_t i = 0; i < a.count; i++) {
        bits[i] = a.at[i];
        carry = add_bit(w.gates, &bits[i], b.at[i] ^ subtracts, carry);
    }
    return (vector){bits, a.count};
}

vector vector_add(workshop w, vector a, vector b) {
    return add_or_subtract(w, a, b, WIRE_FALSE);
}

vector vector_subtract(workshop w, vector a, vector b) {
    return add_or_subtract(w, a, b, WIRE_TRUE);
}

/* Negation flips the bits above the lowest one that is set. */
vector vector_negate_if(workshop w, wire condition, vector a) {
    if (condition == WIRE_FALSE)
        return a;
    wire *bits = new_wires(w, a.count), any_below = WIRE_FALSE;
    for (uint32_t i = 0; i < a.count; i++) {
        bits[i] = wire_xor(w.gates, a.at[i], wire_and(w.gates, condition, any_below));
        any_below = wire_or(w.gates, any_below, a.at[i]);
    }
    return (vector){bits, a.count};
}

static uint32_t count_zeros(vector a) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < a.count; i++)
        count += a.at[i] == WIRE_FALSE;
    return count;
}

vector vector_multiply(workshop w, vector a, vector b) {
    if (count_zeros(a) > count_zeros(b))
        return vector_multiply(w, b, a);
    wire *bits = NEW_ARRAY(w.memory, wire, a.count);
    for (uint32_t row = 0; row < b.count; row++) {
        wire carry = WIRE_FALSE;
        spend(w.memory->ctx, a.count);
        for (uint32_t i = row; i < a.count && b.at[row] != WIRE_FALSE; i++)
            carry = add_bit(w.gates, &bits[i], wire_and(w.gates, b.at[row], a.at[i - row]), carry);
    }
    return (vector){bits, a.count};
}

/* Long division. The remainder is kept no wider than the divisor needs. */
static vector divide_unsigned(workshop w, vector a, vector b, bool wants_remainder) {
    while (b.count && vector_sign(b) == WIRE_FALSE)
        b.count--;
    vector divisor = vector_resize(w, b, b.count + 1, WIRE_FALSE);
    vector rest = vector_constant(w, 0, b.count);
    wire *quotient = new_wires(w, a.count);
    for (uint32_t i = a.count; i-- > 0;) {
        vector shifted = vector_concatenate(w, rest, (vector){&a.at[i], 1});
        vector reduced = vector_subtract(w, shifted, divisor);
        quotient[i] = wire_not(vector_less(w, shifted, divisor, false));
        release(w, rest);
        rest = vector_if(w, quotient[i], (vector){reduced.at, b.count}, shifted);
        release(w, shifted);
        release(w, reduced);
    }
    wire divides = vector_is_nonzero(w, b);
    if (wants_remainder)
        return vector_if(w, divides, vector_resize(w, rest, a.count, WIRE_FALSE), a);
    return vector_if(w, divides, (vector){quotient, a.count}, vector_constant(w, 0, a.count));
}

vector vector_divide(workshop w, vector a, vector b, bool is_signed, bool wants_remainder) {
    wire a_sign = is_signed ? vector_sign(a) : WIRE_FALSE;
    wire b_sign = is_signed ? vector_sign(b) : WIRE_FALSE;
    vector magnitude = divide_unsigned(w, vector_negate_if(w, a_sign, a),
                                       vector_negate_if(w, b_sign, b), wants_remainder);
    wire sign = wants_remainder ? a_sign : wire_xor(w.gates, a_sign, b_sign);
    return vector_negate_if(w, sign, magnitude);
}

vector vector_shift(workshop w, vector a, vector amount, bool is_left, wire fill) {
    wire *moved = new_wires(w, a.count);
    uint32_t distance = 1;
    for (uint32_t stage = 0; stage < amount.count; stage++) {
        if (amount.at[stage] != WIRE_FALSE) {
            for (uint32_t i = 0; i < a.count; i++) {
                uint32_t from = is_left ? i - distance : i + distance;
                moved[i] = from < a.count ? a.at[from] : fill;
            }
            a = vector_if(w, amount.at[stage], (vector){moved, a.count}, a);
        }
        if (distance < a.count)
            distance *= 2;
    }
    return a;
}

wire vector_equal(workshop w, vector a, vector b) {
    wire equal = WIRE_TRUE;
    for (uint32_t i = 0; i < a.count; i++)
        equal = wire_and(w.gates, equal, wire_iff(w.gates, a.at[i], b.at[i]));
    return equal;
}

wire vector_less(workshop w, vector a, vector b, bool is_signed) {
    wire less = WIRE_FALSE;
    for (uint32_t i = 0; i < a.count; i++) {
        wire decides = is_signed && i == a.count - 1 ? a.at[i] : b.at[i];
        less = wire_if(w.gates, wire_xor(w.gates, a.at[i], b.at[i]), decides, less);
    }
    return less;
}

wire vector_is_nonzero(workshop w, vector a) {
    wire any = WIRE_FALSE;
    for (uint32_t i = 0; i < a.count; i++)
        any = wire_or(w.gates, any, a.at[i]);
    return any;
}
