#include "base/names.h"

#include "base/buffer.h"
#include "base/call.h"
#include "base/progress.h"

#include <ctype.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t hash_bytes(const void *bytes, size_t size) {
    return XXH3_64bits(bytes, size);
}

static uint32_t *locate(const names *n, const char *text, size_t size, uint32_t hash) {
    size_t mask = n->slot_count - 1;
    for (size_t i = hash & mask;; i = (i + 1) & mask) {
        if (!n->slots[i])
            return &n->slots[i];
        const name_entry *entry = &n->entries.at[n->slots[i] - 1];
        if (entry->hash == hash && entry->size == size && memcmp(entry->text, text, size) == 0)
            return &n->slots[i];
    }
}

uint32_t names_find(const names *n, const char *text, size_t size) {
    return n->slots ? *locate(n, text, size, (uint32_t)hash_bytes(text, size)) - 1 : NO_INDEX;
}

static void grow(names *n) {
    size_t count = n->slot_count ? n->slot_count * 2 : 16;
    uint32_t *slots = NEW_ARRAY(n->memory, uint32_t, count);
    for (uint32_t index = 0; index < names_count(n); index++) {
        size_t i = n->entries.at[index].hash & (count - 1);
        while (slots[i])
            i = (i + 1) & (count - 1);
        slots[i] = index + 1;
    }
    pool_release(n->memory, n->slots, n->slot_count * sizeof *slots);
    n->slots = slots;
    n->slot_count = count;
}

uint32_t names_add(names *n, const char *text, size_t size) {
    if (size >= NO_INDEX || names_count(n) >= INT32_MAX)
        raise_error(n->memory->ctx, GMC_ERROR_LIMIT, "too many names, or too long a name");
    if (2 * n->entries.count >= n->slot_count)
        grow(n);
    uint32_t hash = (uint32_t)hash_bytes(text, size);
    uint32_t *slot = locate(n, text, size, hash);
    if (!*slot) {
        vec_push(n->memory, &n->entries,
                 (name_entry){pool_copy(n->memory, text, size), (uint32_t)size, hash});
        *slot = names_count(n);
    }
    return *slot - 1;
}

enum { COMPARED_LENGTH = 64, EDIT_COST = 2 };

static unsigned smaller(unsigned a, unsigned b) {
    return a < b ? a : b;
}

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
            row[j + 1] = smaller(replaced, smaller(row[j], diagonal) + EDIT_COST);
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
