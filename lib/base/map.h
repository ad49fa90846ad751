/* A hash map from a pair of words, pointers or numbers, to a word. It is the library's memo. */
#ifndef GMC_BASE_MAP_H
#define GMC_BASE_MAP_H

#include "base/pool.h"

typedef struct map_entry {
    uintptr_t first, second;
    uintptr_t value; /* 0 marks a free entry */
} map_entry;

/* `(map){.memory = p}` is empty. */
typedef struct map {
    pool *memory;
    map_entry *entries;
    size_t count, capacity;
} map;

/* 0 if the key is absent. */
uintptr_t map_find(const map *m, uintptr_t first, uintptr_t second);
/* `value` must not be 0. */
void map_store(map *m, uintptr_t first, uintptr_t second, uintptr_t value);
/* After this, the next store cannot fail. */
void map_make_room(map *m);
/* Empties the map and frees its memory. */
void map_release(map *m);

static inline void *map_get(const map *m, const void *first, const void *second) {
    return (void *)map_find(m, (uintptr_t)first, (uintptr_t)second);
}

/* Returns `value`. */
static inline void *map_put(map *m, const void *first, const void *second, void *value) {
    map_store(m, (uintptr_t)first, (uintptr_t)second, (uintptr_t)value);
    return value;
}

static inline uint64_t hash_mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 32;
}

#endif
