/* These functions read into the window's margins. */
#include "formats/aut_scan.h"

#include <endian.h>
#include <string.h>

#ifdef __SSE2__
#include <emmintrin.h>

static inline uint64_t newlines_among_16(const char *text) {
    __m128i bytes = _mm_loadu_si128((const __m128i *)text);
    return (uint32_t)_mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_set1_epi8('\n')));
}

/* A bit for each LF of a block. */
static inline uint64_t newlines_in_block(const char *text) {
    return newlines_among_16(text) | newlines_among_16(text + 16) << 16 |
           newlines_among_16(text + 32) << 32 | newlines_among_16(text + 48) << 48;
}

/* Each word is eight digits, the first one lowest. */
static inline void convert_states(uint64_t source_digits, uint64_t target_digits,
                                  scanned_line *line) {
    __m128i ones = _mm_set_epi64x((long long)target_digits, (long long)source_digits);
    __m128i twos = _mm_srli_epi16(_mm_mullo_epi16(ones, _mm_set1_epi16(10 << 8 | 1)), 8);
    __m128i fours = _mm_madd_epi16(twos, _mm_set1_epi32(1 << 16 | 100));
    __m128i eights = _mm_madd_epi16(_mm_packs_epi32(fours, fours), _mm_set1_epi32(1 << 16 | 10000));
    _mm_storel_epi64((__m128i *)line, eights);
}
#else
static inline uint64_t newlines_in_block(const char *text) {
    uint64_t newlines = 0;
    for (unsigned i = 0; i < SCAN_BLOCK_BYTES; i++)
        newlines |= (uint64_t)(text[i] == '\n') << i;
    return newlines;
}

static inline uint32_t decimal_value(uint64_t digits) {
    digits = (digits * (10 << 8 | 1) >> 8) & UINT64_C(0x00ff00ff00ff00ff);
    digits = (digits * (100 << 16 | 1) >> 16) & UINT64_C(0x0000ffff0000ffff);
    return (uint32_t)(digits * (UINT64_C(10000) << 32 | 1) >> 32);
}

static inline void convert_states(uint64_t source_digits, uint64_t target_digits,
                                  scanned_line *line) {
    line->source = decimal_value(source_digits);
    line->target = decimal_value(target_digits);
}
#endif

/* 64 if there is none. */
static inline unsigned lowest_bit(uint64_t bits) {
    return bits ? (unsigned)__builtin_ctzll(bits) : 64;
}

static inline unsigned bits_above_highest(uint64_t bits) {
    return bits ? (unsigned)__builtin_clzll(bits) : 64;
}

static inline size_t find_lines(const char *text, size_t from, size_t limit, uint32_t *starts) {
    size_t count = 0;
    starts[0] = (uint32_t)from;
    for (; from < limit && count < SCAN_LINES; from += SCAN_BLOCK_BYTES) {
        uint64_t newlines = newlines_in_block(text + from);
        uint32_t *next = starts + count + 1;
        count += (size_t)__builtin_popcountll(newlines);
        /* Four at a time, wanted or not, so that the usual block takes no branch. */
        do {
#pragma GCC unroll 4
            for (int i = 0; i < 4; i++) {
                *next++ = (uint32_t)from + 1 + lowest_bit(newlines);
                newlines &= newlines - 1;
            }
        } while (newlines);
    }
    return count;
}

#define EVERY_BYTE(byte) (UINT64_C(0x0101010101010101) * (byte))

/* Eight characters, the first one lowest, in which each digit has become its value. */
static inline uint64_t load_digits(const char *text) {
    uint64_t word;
    memcpy(&word, text, sizeof word);
    return le64toh(word) ^ EVERY_BYTE('0');
}

/* The top bit of each byte that is not a digit. A byte past ASCII may also mark the next one. */
static inline uint64_t non_digits(uint64_t digits) {
    return ((digits + EVERY_BYTE(0x76)) | digits) & EVERY_BYTE(0x80);
}

static inline void scan_line(const char *text, ptrdiff_t start, ptrdiff_t next,
                             scanned_line *scanned) {
    ptrdiff_t bracket = next - 2;
    if (__builtin_expect(text[bracket] != ')', 0))
        bracket -= text[bracket] == '\r';
    uint64_t head = load_digits(text + start + 1);
    uint64_t tail = load_digits(text + bracket - 8);
    unsigned head_bits = lowest_bit(non_digits(head)) & ~7U;
    unsigned tail_bits = bits_above_highest(non_digits(tail));
    ptrdiff_t field = start + 1 + head_bits / 8;
    ptrdiff_t field_end = bracket - tail_bits / 8;
    scanned->field = (uint32_t)field;
    scanned->field_size = 0;
    if (text[start] != '(' || text[bracket] != ')' || !head_bits || !tail_bits || field_end < field)
        return;
    convert_states(head << (64 - head_bits), tail & UINT64_MAX << (64 - tail_bits), scanned);
    scanned->field_size = (uint32_t)(field_end - field);
}

static inline void scan(const char *text, size_t from, size_t limit, scanned_batch *batch) {
    size_t count = batch->count = find_lines(text, from, limit, batch->starts);
    for (size_t i = 0; i < count; i++)
        scan_line(text, batch->starts[i], batch->starts[i + 1], &batch->lines[i]);
}

#ifdef __x86_64__
/* The same code, with the bit instructions of processors since 2013. */
[[gnu::target("avx2,bmi,bmi2,lzcnt,popcnt"), gnu::flatten]] static void
scan_with_bit_instructions(const char *text, size_t from, size_t limit, scanned_batch *batch) {
    scan(text, from, limit, batch);
}
#endif

void aut_scan(const window *w, size_t from, size_t limit, scanned_batch *batch) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) {
        scan_with_bit_instructions(w->text, from, limit, batch);
        return;
    }
#endif
    scan(w->text, from, limit, batch);
}
