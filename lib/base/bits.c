#include "base/bits.h"

#include <string.h>

void bits_fill(uint64_t *bits, size_t count) {
    memset(bits, 0xff, count / 64 * sizeof *bits);
    if (count % 64)
        bits[count / 64] = (UINT64_C(1) << (count % 64)) - 1;
}

size_t bits_count(const uint64_t *bits, size_t count) {
    size_t members = 0;
    for (size_t word = 0; word < bits_words(count); word++)
        members += (size_t)__builtin_popcountll(bits[word]);
    return members;
}
