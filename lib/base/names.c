#include "base/names.h"

#include "base/buffer.h"
#include "base/call.h"
#include "base/progress.h"

#include <ctype.h>
#include <string.h>
#include <sys/param.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t hash_bytes(const void *bytes, size_t size) {
    return XXH3_64bits(bytes, size);
}

/* A short name lies in its slot, so that finding one of millions costs one cache miss. */
enum { INLINE_SIZE = 11, IS_LONG = 255, CACHED_NAMES = 1 << 13 };

typedef struct name_key {
    char bytes[INLINE_SIZE]; /* of a long name, its hash */
    uint8_t size;
} name_key;

typedef struct name_slot {
    name_key key;
    uint32_t number; /* an index plus one, or 0 */
} name_slot;

static name_key key_of(const char *text, size_t size) {
    name_key key = {.size = size <= INLINE_SIZE ? (uint8_t)size : IS_LONG};
    if (key.size == IS_LONG) {
        uint64_t hash = hash_bytes(text, size);
        memcpy(key.bytes, &hash, sizeof hash);
    } else if (size) {
        memcpy(key.bytes, text, size);
    }
    return key;
}

static size_t home_of(const name_key *key, size_t slot_count) {
    return XXH3_64bits(key, sizeof *key) & (slot_count - 1);
}

static name_slot *locate(const names *n, const name_key *key, const char *text, size_t size) {
    for (size_t i = home_of(key, n->slot_count);; i = (i + 1) & (n->slot_count - 1)) {
        name_slot *slot = &n->slots[i];
        if (!slot->number)
            return slot;
        if (memcmp(&slot->key, key, sizeof *key) != 0)
            continue;
        const name_entry *entry = &n->entries.at[slot->number - 1];
        if (key->size != IS_LONG || (entry->size == size && memcmp(entry->text, text, size) == 0))
            return slot;
    }
}

uint32_t names_find(const names *n, const char *text, size_t size) {
    name_key key = key_of(text, size);
    return n->slots ? locate(n, &key, text, size)->number - 1 : NO_INDEX;
}

static const name_entry *likely_entry(const names *n, const name_key *key) {
    for (size_t i = home_of(key, n->slot_count); n->slots[i].number;
         i = (i + 1) & (n->slot_count - 1))
        if (memcmp(&n->slots[i].key, key, sizeof *key) == 0)
            return &n->entries.at[n->slots[i].number - 1];
    return NULL;
}

void names_prefetch(const names *n, const name_entry *batch, size_t count) {
    if (names_count(n) < CACHED_NAMES)
        return;
    name_key keys[NAME_BATCH];
    const name_entry *entries[NAME_BATCH];
    for (size_t i = 0; i < count; i++) {
        keys[i] = key_of(batch[i].text, batch[i].size);
        const name_slot *home = &n->slots[home_of(&keys[i], n->slot_count)];
        __builtin_prefetch(home);
        __builtin_prefetch(home + 1);
    }
    for (size_t i = 0; i < count; i++) {
        entries[i] = keys[i].size == IS_LONG ? likely_entry(n, &keys[i]) : NULL;
        if (entries[i])
            __builtin_prefetch(entries[i]);
    }
    for (size_t i = 0; i < count; i++) {
        if (!entries[i])
            continue;
        __builtin_prefetch(entries[i]->text);
        __builtin_prefetch(entries[i]->text + entries[i]->size);
    }
}

void names_prefetch_strings(const names *n, const char *const *strings, size_t count, size_t i) {
    if (!strings || i % NAME_BATCH || names_count(n) < CACHED_NAMES)
        return;
    name_entry batch[NAME_BATCH];
    size_t size = 0;
    for (; size < NAME_BATCH && i < count && strings[i]; i++)
        batch[size++] = (name_entry){strings[i], (uint32_t)strlen(strings[i])};
    names_prefetch(n, batch, size);
}

static void grow(names *n) {
    size_t count = n->slot_count ? n->slot_count * 2 : 16;
    name_slot *slots = NEW_ARRAY(n->memory, name_slot, count);
    for (const name_slot *slot = n->slots; slot && slot < n->slots + n->slot_count; slot++) {
        if ((slot - n->slots + 1) % ITEMS_PER_LOOK == 0)
            stop_if_asked(n->memory->ctx);
        if (!slot->number)
            continue;
        size_t i = home_of(&slot->key, count);
        while (slots[i].number)
            i = (i + 1) & (count - 1);
        slots[i] = *slot;
    }
    pool_release(n->memory, n->slots, n->slot_count * sizeof *slots);
    n->slots = slots;
    n->slot_count = count;
}

uint32_t names_add(names *n, const char *text, size_t size) {
    if (size >= NO_INDEX || names_count(n) >= INT32_MAX)
        raise_error(n->memory->ctx, GMC_ERROR_LIMIT, "too many names, or too long a name");
    if (3 * n->entries.count >= 2 * n->slot_count)
        grow(n);
    name_key key = key_of(text, size);
    name_slot *slot = locate(n, &key, text, size);
    if (!slot->number) {
        vec_push(n->memory, &n->entries,
                 (name_entry){pool_copy(n->memory, text, size), (uint32_t)size});
        *slot = (name_slot){key, names_count(n)};
    }
    return slot->number - 1;
}

enum { COMPARED_LENGTH = 64, EDIT_COST = 2 };

/* Levenshtein's distance, with a change of case at half the cost. */
static unsigned distance(const char *a, const char *b) {
    size_t length = strnlen(b, COMPARED_LENGTH);
    unsigned row[COMPARED_LENGTH + 1];
    for (size_t j = 0; j <= length; j++)
        row[j] = (unsigned)j * EDIT_COST;
    for (size_t i = 0; a[i] && i < COMPARED_LENGTH; i++) {
        unsigned diagonal = row[0];
        row[0] += EDIT_COST;
        for (size_t j = 0; j < length; j++) {
            bool same_letter = tolower((unsigned char)a[i]) == tolower((unsigned char)b[j]);
            unsigned replaced = diagonal + (same_letter ? a[i] != b[j] : EDIT_COST);
            diagonal = row[j + 1];
            row[j + 1] = MIN(replaced, MIN(row[j], diagonal) + EDIT_COST);
        }
    }
    return row[length];
}

const char *names_suggest(const names *n, const char *text) {
    gmc_context *ctx = n->memory->ctx;
    const char *nearest = NULL;
    unsigned least = UINT32_MAX;
    for (uint32_t i = 0; i < names_count(n); i++) {
        spend(ctx, COMPARED_LENGTH);
        unsigned d = distance(text, names_at(n, i));
        if (d < least) {
            least = d;
            nearest = names_at(n, i);
        }
    }
    return nearest ? pool_format(scratch(ctx), "; did you mean '%s'?", nearest) : "";
}
