/* The inner loop of preimages and attractors: 64 rows at a time. */
#include "explicit/explicit.h"

#include "base/memory.h"
#include "base/progress.h"

enum {
    MAX_EDGES_AT_ONCE = 2048,
    EDGES_PER_ROW_VISIT = 12, /* what the mispredicted branches of visiting one row cost */
};

static inline bool is_hit(const scan *s, size_t edge) {
    uint32_t to = s->side->targets[edge];
    return rows_admit(s->rows, s->side, edge) &&
           (!s->target || bits_has(s->target, to) != s->is_inverted) &&
           (!s->guard || bits_has(s->guard, to));
}

static uint64_t scan_row_by_row(explicit_engine *x, const scan *s, const uint32_t *offsets,
                                uint64_t asked) {
    uint64_t answers = 0;
    for (; asked; asked &= asked - 1) {
        int row = __builtin_ctzll(asked);
        size_t edge = offsets[row];
        while (edge < offsets[row + 1] && !is_hit(s, edge))
            edge++;
        answers |= (uint64_t)(edge < offsets[row + 1]) << row;
        spend(x->v.ctx, 2 + edge - offsets[row]);
    }
    return answers;
}

#define SUM_HITS(hit)                                                                              \
    for (size_t i = 0; i < count; i++)                                                             \
    sums[i + 1] = sum += (hit)

/* Writes the running sum of hits, without a branch that depends on the data. */
#if defined(__x86_64__) && !THREAD_SANITIZER
[[gnu::target_clones("bmi2", "default")]]
#endif
static void sum_hits(const scan *s, size_t first, size_t count, uint32_t *restrict sums) {
    const uint32_t *to = s->side->targets + first;
    const uint16_t *labels = s->side->narrow_labels;
    const uint8_t *admits = s->rows->admits;
    const uint64_t *target = s->target;
    const uint64_t *guard = s->guard;
    uint32_t flip = s->is_inverted;
    uint32_t sum = 0;
    sums[0] = 0;
    if (admits ? !labels || (guard && target) : !target)
        SUM_HITS(is_hit(s, first + i));
    else if (!admits && guard)
        SUM_HITS((bits_has(target, to[i]) ^ flip) & bits_has(guard, to[i]));
    else if (!admits)
        SUM_HITS(bits_has(target, to[i]) ^ flip);
    else if (target)
        SUM_HITS((bits_has(target, to[i]) ^ flip) & admits[labels[first + i]]);
    else
        SUM_HITS(admits[labels[first + i]]);
}

uint64_t scan_word(explicit_engine *x, const scan *s, uint32_t word, uint64_t asked) {
    const uint32_t *offsets = s->side->offsets + (size_t)word * 64;
    uint32_t row_count = x->size - word * 64 < 64 ? x->size - word * 64 : 64;
    asked &= ~UINT64_C(0) >> (64 - row_count);
    if ((asked & (asked - 1)) == 0)
        return scan_row_by_row(x, s, offsets, asked);
    size_t count = offsets[row_count] - offsets[0];
    if (count == 0)
        return 0;
    if (count > MAX_EDGES_AT_ONCE ||
        (size_t)__builtin_popcountll(asked) * EDGES_PER_ROW_VISIT < count + 64)
        return scan_row_by_row(x, s, offsets, asked);
    spend(x->v.ctx, 64 + count);
    uint32_t sums[MAX_EDGES_AT_ONCE + 1];
    sum_hits(s, offsets[0], count, sums);
    uint64_t answers = 0;
    uint32_t after = sums[count];
    for (uint32_t row = row_count; row-- > 0;) {
        uint32_t before = sums[offsets[row] - offsets[0]];
        answers = answers * 2 + (before != after);
        after = before;
    }
    return answers & asked;
}

static uint64_t nonempty_rows(const uint32_t *offsets, uint32_t row_count) {
    uint64_t rows_with_edges = 0;
    for (uint32_t row = row_count; row-- > 0;)
        rows_with_edges = rows_with_edges * 2 + (offsets[row] != offsets[row + 1]);
    return rows_with_edges;
}

const uint64_t *rows_sources(explicit_engine *x, rows *r) {
    if (r->sources)
        return r->sources;
    scan s = {.rows = r, .side = rows_side(x, r, false)};
    uint64_t *sources = bits_new(x->v.memory, x->size);
    for (uint32_t word = 0; word < x->words; word++) {
        uint32_t left = x->size - word * 64;
        spend(x->v.ctx, 64);
        sources[word] =
            r->admits ? scan_word(x, &s, word, ~UINT64_C(0))
                      : nonempty_rows(s.side->offsets + (size_t)word * 64, left < 64 ? left : 64);
    }
    r->sources = sources;
    return sources;
}
