/* Distinct strings, numbered from 0 in the order in which they were added. */
#ifndef GMC_BASE_NAMES_H
#define GMC_BASE_NAMES_H

#include "base/vec.h"

#define NO_INDEX UINT32_MAX

typedef struct name_entry {
    const char *text; /* ended by a NUL; it never moves */
    uint32_t size;
} name_entry;

/* `(names){.memory = p}` is empty. */
typedef struct names {
    pool *memory;
    VEC(name_entry) entries;
    struct name_slot *slots;
    size_t slot_count;
} names;

/* The index of the name, or NO_INDEX. */
uint32_t names_find(const names *n, const char *text, size_t size);
/* The index of the name, which is added if it is new. */
uint32_t names_add(names *n, const char *text, size_t size);

/* Among millions of names, each look-up waits for memory up to three times. This fetches what the
 * look-ups of a batch will read, with the waits overlapping. */
enum { NAME_BATCH = 64 };
void names_prefetch(const names *n, const name_entry *batch, size_t count);

/* The same for a loop over `all`, at each turn `i`. */
static inline void names_prefetch_at(const names *n, const names *all, size_t i) {
    size_t left = all->entries.count - i;
    if (i % NAME_BATCH == 0)
        names_prefetch(n, all->entries.at + i, left < NAME_BATCH ? left : NAME_BATCH);
}

/* The same for a host's array of names, of which some may be NULL. */
void names_prefetch_strings(const names *n, const char *const *strings, size_t count, size_t i);

static inline uint32_t names_count(const names *n) {
    return (uint32_t)n->entries.count;
}

static inline const char *names_at(const names *n, uint32_t index) {
    return n->entries.at[index].text;
}

/* "; did you mean 'x'?" for the name nearest to `text`, or "" if there are none. */
const char *names_suggest(const names *n, const char *text);

uint64_t hash_bytes(const void *bytes, size_t size);

#endif
