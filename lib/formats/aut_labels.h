/* From the label field of a line, byte for byte, to its relation. A field is normalised only the
 * first time that it is seen, and short ones are found again without a call. */
#ifndef GMC_FORMATS_AUT_LABELS_H
#define GMC_FORMATS_AUT_LABELS_H

#include "model/model.h"

enum { KEY_BYTES = 32, LABEL_CACHE_BITS = 12 };

typedef uint64_t word_pair __attribute__((vector_size(16), may_alias));
typedef word_pair unaligned_word_pair __attribute__((aligned(1)));

/* A field with each byte XOR LF, so that none is 0, and then zeros. */
typedef struct label_key {
    word_pair low, high;
} label_key;

typedef struct label_table {
    gmc_model *model;
    label_key *cached_keys;     /* direct-mapped; a free entry is that of the empty field */
    uint32_t *cached_relations; /* plus one */
    unsigned cache_shift;
    names fields;
    index_vec relations; /* of each field */
    buffer normal;
} label_table;

label_table labels_new(pool *p, gmc_model *model, size_t edge_count);

/* The relation of `label`, which is made if it is new, and which `field` stands for from now on. */
uint32_t labels_add(label_table *t, const char *field, size_t field_size, const char *label,
                    size_t label_size);

/* The relation or NO_INDEX, without the cache. */
uint32_t labels_look_up(const label_table *t, const char *field, size_t size);

/* The relation or NO_INDEX. The field has no LF, and KEY_BYTES can be read at its start. */
static inline uint32_t labels_find(const label_table *t, const char *field, size_t size) {
    static const uint64_t ONES_THEN_ZEROS[8] = {UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX};
    static const uint64_t NEWLINES = UINT64_C(0x0a0a0a0a0a0a0a0a);
    if (__builtin_expect(size > KEY_BYTES, 0))
        return labels_look_up(t, field, size);
    const unaligned_word_pair *bytes = (const void *)field;
    const unaligned_word_pair *mask =
        (const void *)((const char *)ONES_THEN_ZEROS + KEY_BYTES - size);
    label_key key = {(bytes[0] ^ NEWLINES) & mask[0], (bytes[1] ^ NEWLINES) & mask[1]};
    word_pair folded = key.low + (key.high << 3) + (key.high >> 5);
    uint64_t hash =
        folded[0] * UINT64_C(0x9e3779b97f4a7c15) + folded[1] * UINT64_C(0xbf58476d1ce4e5b9);
    size_t slot = hash >> t->cache_shift;
    word_pair difference =
        (t->cached_keys[slot].low ^ key.low) | (t->cached_keys[slot].high ^ key.high);
    if (__builtin_expect((difference[0] | difference[1]) != 0, 0)) {
        uint32_t relation = labels_look_up(t, field, size);
        if (relation == NO_INDEX)
            return NO_INDEX;
        t->cached_keys[slot] = key;
        t->cached_relations[slot] = relation + 1;
    }
    return t->cached_relations[slot] - 1;
}

#endif
