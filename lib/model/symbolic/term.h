/* Typed terms, hash-consed in their model's pool: equal pointers are equal values. Constants are
 * folded, and integers carry bounds. Values are right where every variable is within its type.
 *
 * An operand of the wrong type raises GMC_ERROR_INPUT, at the model's `source` and `offset`. */
#ifndef GMC_MODEL_TERM_H
#define GMC_MODEL_TERM_H

#include "base/buffer.h"
#include "model/symbolic/circuit.h"

#include <gmc/symbolic.h>

typedef struct symbolic symbolic;

constexpr int MAX_WORD_WIDTH = 4096;

typedef enum term_type {
    TYPE_BOOLEAN,
    TYPE_INTEGER,
    TYPE_SYMBOLIC, /* may be a symbol; `has_integers` if it may also be an integer */
    TYPE_UNSIGNED,
    TYPE_SIGNED
} term_type;

typedef enum term_form {
    FORM_BITS,   /* a Boolean, a word, or an integer in two's complement */
    FORM_SYMBOL, /* symbol number `low` */
    FORM_CODED,  /* the value of `values` whose position the bits give; as a set, all */
    FORM_CHOICE, /* `left` if bits[0], or else `right` */
    FORM_UNION,  /* of `left` and `right` */
    FORM_RANGE
} term_form;

typedef const struct term term;
typedef VEC(term *) term_vec;

typedef struct enumeration {
    uint32_t count;
    term *values[]; /* integers ascending, then symbols by number */
} enumeration;

struct term {
    uint8_t type, form;
    bool is_set; /* then the other fields describe its members */
    bool has_integers;
    uint8_t uses;      /* USES_NEXT and the like, after folding */
    uint32_t width;    /* of a word */
    uint32_t count;    /* of `bits` */
    uint32_t origin;   /* a variable whose bits line up with these, plus one; or 0 */
    int64_t low, high; /* bounds of its integers; an integer with low == high is a constant */
    term *left, *right;
    const enumeration *values;
    wire bits[]; /* least significant first */
};

term *term_boolean(symbolic *s, bool value);
term *term_integer(symbolic *s, int64_t value);
term *term_symbol(symbolic *s, const char *name);
/* `limbs` holds (width + 63) / 64 numbers, least significant first. */
term *term_word(symbolic *s, uint32_t width, bool is_signed, const uint64_t *limbs);

/* gmc/symbolic.h describes the operations. Only IF, UNION, IN and NEXT take sets. An integer whose
 * bounds pass 2^62 raises GMC_ERROR_LIMIT. */
term *term_apply(symbolic *s, gmc_term_op op, term *const *operands, size_t count);

static inline term *term_unary(symbolic *s, gmc_term_op op, term *a) {
    return term_apply(s, op, &a, 1);
}

static inline term *term_binary(symbolic *s, gmc_term_op op, term *a, term *b) {
    return term_apply(s, op, (term *[]){a, b}, 2);
}

static inline term *term_ternary(symbolic *s, gmc_term_op op, term *a, term *b, term *c) {
    return term_apply(s, op, (term *[]){a, b, c}, 3);
}

/* Whether `t` is a constant Boolean, integer or word whose value fits in `*value`. */
bool term_constant(term *t, int64_t *value);
/* Such as "a Boolean" or "an unsigned word of 8 bits", for the running call. */
const char *term_type_name(symbolic *s, term *t);

/* A Boolean term and its wire. */
term *term_of_wire(symbolic *s, wire w);
wire term_wire(symbolic *s, term *t);

#endif
