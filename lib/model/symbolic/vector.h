/* Arithmetic on vectors of wires, least significant first. Results wrap at the width of the first
 * operand, and the second is as wide unless stated. */
#ifndef GMC_MODEL_VECTOR_H
#define GMC_MODEL_VECTOR_H

#include "model/symbolic/circuit.h"

typedef struct vector {
    const wire *at;
    uint32_t count;
} vector;

/* The gates to use, and the pool that results go to. */
typedef struct workshop {
    circuit *gates;
    pool *memory;
} workshop;

static inline wire vector_sign(vector a) {
    return a.at[a.count - 1];
}

vector vector_constant(workshop w, int64_t value, uint32_t width);
/* Cut, or extended with `fill`. */
vector vector_resize(workshop w, vector a, uint32_t width, wire fill);
vector vector_concatenate(workshop w, vector high, vector low);
vector vector_if(workshop w, wire condition, vector then, vector otherwise);
vector vector_add(workshop w, vector a, vector b);
vector vector_subtract(workshop w, vector a, vector b);
vector vector_negate_if(workshop w, wire condition, vector a);
vector vector_multiply(workshop w, vector a, vector b);
/* The quotient, truncated, or the remainder; `b` may have any width. */
vector vector_divide(workshop w, vector a, vector b, bool is_signed, bool wants_remainder);
/* By an unsigned `amount` of any width, bringing in `fill`. */
vector vector_shift(workshop w, vector a, vector amount, bool is_left, wire fill);

wire vector_equal(workshop w, vector a, vector b);
wire vector_less(workshop w, vector a, vector b, bool is_signed);
wire vector_is_nonzero(workshop w, vector a);

#endif
