/* The usual spelling of a transition, read a word at a time without a branch on any length. These
 * functions read into the window's margins. Whatever they decline goes to aut_syntax.h. */
#ifndef GMC_FORMATS_AUT_SCAN_H
#define GMC_FORMATS_AUT_SCAN_H

#include <endian.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#ifdef __SSE2__
#include <emmintrin.h>

static inline uint32_t line_ends_among_16(const char *text) {
    __m128i bytes = _mm_loadu_si128((const __m128i *)text);
    return (uint32_t)_mm_movemask_epi8(_mm_or_si128(_mm_cmpeq_epi8(bytes, _mm_set1_epi8('\n')),
                                                    _mm_cmpeq_epi8(bytes, _mm_set1_epi8('\r'))));
}

/* The first CR or LF, which must exist. */
static inline const char *find_line_end(const char *text) {
    for (;; text += 48) {
        uint64_t ends = line_ends_among_16(text) | line_ends_among_16(text + 16) << 16 |
                        (uint64_t)line_ends_among_16(text + 32) << 32;
        if (ends)
            return text + __builtin_ctzll(ends);
    }
}
#else
static inline const char *find_line_end(const char *text) {
    while (*text != '\n' && *text != '\r')
        text++;
    return text;
}
#endif

static inline const char *skip_line_end(const char *end) {
    return __builtin_expect_with_probability(end[0] == '\r', 0, 0.999) && end[1] == '\n' ? end + 2
                                                                                         : end + 1;
}

#define EVERY_BYTE(byte) (UINT64_C(0x0101010101010101) * (byte))

/* Eight characters, the first one lowest, in which each digit has become its value. */
static inline uint64_t load_digits(const char *text) {
    uint64_t word;
    memcpy(&word, text, sizeof word);
    return le64toh(word) ^ EVERY_BYTE('0');
}

/* The top bit of each byte that is not a digit. A byte past ASCII may also mark its neighbour. */
static inline uint64_t non_digits(uint64_t digits) {
    return ((digits + EVERY_BYTE(0x76)) | digits) & EVERY_BYTE(0x80);
}

static inline uint32_t decimal_value(uint64_t digits) {
    digits = (digits * (10 * 0x100 + 1) >> 8) & UINT64_C(0x00ff00ff00ff00ff);
    digits = (digits * (100 * 0x10000 + 1) >> 16) & UINT64_C(0x0000ffff0000ffff);
    return (uint32_t)(digits * (10000 * UINT64_C(0x100000000) + 1) >> 32);
}

typedef struct scanned_line {
    uint32_t source, target;
    const char *field; /* the label, with any quotes and padding */
    size_t field_size;
} scanned_line;

/* Accepts `(source,field,target)`, with up to eight digits a state and at most one space before the
 * target. The field is not checked. */
static inline bool scan_line(const char *line, const char *end, scanned_line *scanned) {
    uint64_t head = load_digits(line + 1);
    uint64_t tail = load_digits(end - 9);
    uint64_t head_stops = non_digits(head);
    uint64_t tail_stops = non_digits(tail);
    unsigned head_size = head_stops ? (unsigned)__builtin_ctzll(head_stops) / 8 : 8;
    unsigned tail_size = tail_stops ? (unsigned)__builtin_clzll(tail_stops) / 8 : 8;
    const char *first_comma = line + 1 + head_size;
    const char *last_comma = end - 2 - tail_size;
    last_comma -= *last_comma == ' ';
    if (*line != '(' || end[-1] != ')' || *first_comma != ',' || *last_comma != ',' || !head_size ||
        !tail_size || last_comma - first_comma < 2)
        return false;
    scanned->source = decimal_value(head << (64 - 8 * head_size));
    scanned->target = decimal_value(tail & UINT64_MAX << (64 - 8 * tail_size));
    scanned->field = first_comma + 1;
    scanned->field_size = (size_t)(last_comma - first_comma - 1);
    return true;
}

#endif
