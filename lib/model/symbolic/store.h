/* What the files that make terms share. */
#ifndef GMC_MODEL_STORE_H
#define GMC_MODEL_STORE_H

#include "model/symbolic/symbolic.h"
#include "model/symbolic/vector.h"

#define MAX_INTEGER (INT64_C(1) << 62)

__extension__ typedef __int128 wide_integer;

typedef struct term_store {
    pool *memory;
    pool *work;                /* vectors, until the next operation starts */
    names terms, enumerations; /* by their bytes */
    names symbols;
    map memberships, conversions;
} term_store;

#define RAISE_TERM(s, status, ...) raise_at((s)->ctx, status, (s)->source, (s)->offset, __VA_ARGS__)

static inline workshop workshop_of(const symbolic *s) {
    return (workshop){s->gates, s->terms->work};
}

static inline vector bits_of(term *t) {
    return (vector){t->bits, t->count};
}

static inline bool term_is_word(term *t) {
    return t->type == TYPE_UNSIGNED || t->type == TYPE_SIGNED;
}

static inline bool is_integer_constant(term *t) {
    return t->type == TYPE_INTEGER && t->form == FORM_BITS && t->low == t->high;
}

/* store.c */

term_store *term_store_new(pool *p);
/* The one term like `head`, with these bits. It works out `count` and `uses`. */
term *term_intern(symbolic *s, term *head, vector bits);
term *word_of_bits(symbolic *s, bool is_signed, vector bits, uint32_t origin);
/* The bits, sign included, that every integer within the bounds fits in. Raises past the limit. */
uint32_t integer_width(symbolic *s, wide_integer low, wide_integer high);
/* `bits` is in two's complement, at any width that holds the value. */
term *integer_of_bits(symbolic *s, int64_t low, int64_t high, vector bits, uint32_t origin);
/* Notes that the bits of `a` and `b` line up, and gives the origin of a term made from both. */
uint32_t join_origins(symbolic *s, term *a, term *b);
void require_width(symbolic *s, int64_t width);

/* choice.c: enumerations, choices and sets. */

const enumeration *enumeration_new(symbolic *s, term *const *values, size_t count);
/* The position of a constant, or NO_INDEX. */
uint32_t enumeration_find(const enumeration *e, term *value);
term *term_coded(symbolic *s, const enumeration *e, vector code, bool is_set);
term *term_range(symbolic *s, int64_t low, int64_t high);
term *term_choice(symbolic *s, wire condition, term *then, term *otherwise);
term *term_union(symbolic *s, term *a, term *b);
term *term_next(symbolic *s, term *t);
/* A term that is no set and has no symbols, in FORM_BITS. */
term *term_as_bits(symbolic *s, term *t);
/* Raises unless the two may be compared. */
void require_comparable(symbolic *s, term *a, term *b);

/* member.c */

wire term_is_member(symbolic *s, term *a, term *b);

/* arithmetic.c: on two integers, or two words of one type, in FORM_BITS. */

wire term_is_equal(symbolic *s, term *a, term *b);
wire term_is_less(symbolic *s, term *a, term *b);
/* ADD, SUBTRACT, MULTIPLY, DIVIDE, MODULO, MIN or MAX. */
term *term_calculate(symbolic *s, gmc_term_op op, term *a, term *b);
term *term_negate(symbolic *s, term *a);
term *term_mux(symbolic *s, wire condition, term *a, term *b);
/* The value of a Boolean, integer or word in two's complement at this width. */
vector term_at_width(symbolic *s, term *t, uint32_t width);

#endif
