/* From the label field of a line, byte for byte, to its relation. A field is normalised only the
 * first time that it is seen, and short ones are found again without a call. */
#ifndef GMC_FORMATS_AUT_LABELS_H
#define GMC_FORMATS_AUT_LABELS_H

#include "model/model.h"

enum { KEY_WORDS = 4, KEY_BYTES = 8 * KEY_WORDS, LABEL_CACHE_BITS = 12 };

typedef struct cached_label {
    uint64_t key[KEY_WORDS]; /* the field, padded with zeros */
    uint32_t size;           /* 0 while the entry is free */
    uint32_t relation;
} cached_label;

typedef struct label_table {
    gmc_model *model;
    cached_label *cache; /* direct-mapped */
    size_t cache_mask;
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

/* The relation or NO_INDEX. The field is not empty, and KEY_BYTES can be read at its start. */
static inline uint32_t labels_find(const label_table *t, const char *field, size_t size) {
    static const uint64_t ONES_THEN_ZEROS[2 * KEY_WORDS] = {UINT64_MAX, UINT64_MAX, UINT64_MAX,
                                                            UINT64_MAX};
    if (size > KEY_BYTES)
        return labels_look_up(t, field, size);
    typedef uint64_t word_pair __attribute__((vector_size(16), aligned(1), may_alias));
    const word_pair *mask = (const word_pair *)((const char *)ONES_THEN_ZEROS + KEY_BYTES - size);
    word_pair low = ((const word_pair *)field)[0] & mask[0];
    word_pair high = ((const word_pair *)field)[1] & mask[1];
    word_pair folded = low + (high << 3) + (high >> 5);
    uint64_t hash =
        folded[0] * UINT64_C(0x9e3779b97f4a7c15) + folded[1] * UINT64_C(0xbf58476d1ce4e5b9);
    cached_label *entry = &t->cache[hash >> (64 - LABEL_CACHE_BITS) & t->cache_mask];
    word_pair *key = (word_pair *)entry->key;
    word_pair difference = (key[0] ^ low) | (key[1] ^ high);
    if (__builtin_expect((difference[0] | difference[1] | (entry->size ^ size)) != 0, 0)) {
        key[0] = low;
        key[1] = high;
        entry->relation = labels_look_up(t, field, size);
        entry->size = entry->relation == NO_INDEX ? 0 : (uint32_t)size;
    }
    return entry->relation;
}

#endif
