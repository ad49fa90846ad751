#include "base/map.h"

#include "base/progress.h"

static map_entry *locate(const map *m, uintptr_t first, uintptr_t second) {
    size_t mask = m->capacity - 1;
    for (size_t i = hash_mix(hash_mix(0, first), second) & mask;; i = (i + 1) & mask) {
        map_entry *entry = &m->entries[i];
        if (!entry->value || (entry->first == first && entry->second == second))
            return entry;
    }
}

uintptr_t map_find(const map *m, uintptr_t first, uintptr_t second) {
    return m->count ? locate(m, first, second)->value : 0;
}

void map_release(map *m) {
    pool_release(m->memory, m->entries, m->capacity * sizeof *m->entries);
    *m = (map){.memory = m->memory};
}

static void grow(map *m) {
    map grown = *m;
    grown.capacity = m->capacity ? m->capacity * (m->capacity < 1024 ? 4 : 2) : 8;
    grown.entries = NEW_ARRAY(m->memory, map_entry, grown.capacity);
    for (size_t i = 0; i < m->capacity; i++) {
        const map_entry *entry = &m->entries[i];
        if ((i + 1) % ITEMS_PER_LOOK == 0)
            stop_if_asked(m->memory->ctx);
        if (entry->value)
            *locate(&grown, entry->first, entry->second) = *entry;
    }
    map_release(m);
    *m = grown;
}

void map_make_room(map *m) {
    if (4 * m->count >= 3 * m->capacity)
        grow(m);
}

void map_store(map *m, uintptr_t first, uintptr_t second, uintptr_t value) {
    map_make_room(m);
    map_entry *entry = locate(m, first, second);
    m->count += !entry->value;
    *entry = (map_entry){first, second, value};
}
