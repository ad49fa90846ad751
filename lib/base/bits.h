/* Bit sets as arrays of words. The bits past the last member stay zero. */
#ifndef GMC_BASE_BITS_H
#define GMC_BASE_BITS_H

#include "base/pool.h"

static inline size_t bits_words(size_t count) {
    return (count + 63) / 64;
}

static inline uint64_t *bits_new(pool *p, size_t count) {
    return NEW_ARRAY(p, uint64_t, bits_words(count));
}

static inline bool bits_has(const uint64_t *bits, size_t i) {
    return bits[i / 64] >> (i % 64) & 1;
}

static inline void bits_add(uint64_t *bits, size_t i) {
    bits[i / 64] |= UINT64_C(1) << (i % 64);
}

static inline void bits_remove(uint64_t *bits, size_t i) {
    bits[i / 64] &= ~(UINT64_C(1) << (i % 64));
}

/* The first member at or after `from`, or `count`. */
static inline size_t bits_next(const uint64_t *bits, size_t count, size_t from) {
    if (from >= count)
        return count;
    size_t word = from / 64;
    uint64_t rest = bits[word] & ~UINT64_C(0) << (from % 64);
    while (!rest) {
        if (++word == bits_words(count))
            return count;
        rest = bits[word];
    }
    return word * 64 + (size_t)__builtin_ctzll(rest);
}

#define FOR_EACH_BIT(i, bits, count)                                                               \
    for (size_t i = bits_next(bits, count, 0); (i) < (count); (i) = bits_next(bits, count, (i) + 1))

/* Makes 0 to `count` - 1 members. */
void bits_fill(uint64_t *bits, size_t count);
size_t bits_count(const uint64_t *bits, size_t count);

#endif
