/* What counted handles share. A handle's struct starts with an `object`. */
#ifndef GMC_BASE_OBJECT_H
#define GMC_BASE_OBJECT_H

#include "base/pool.h"

typedef struct object {
    pool memory; /* first, since it starts with the context; cleared with the last reference */
    size_t refs;
    size_t size;
    uint64_t serial;
    struct object *next; /* among the doomed or the spared */
} object;

/* A zeroed handle whose one reference belongs to `owner`, usually the call's scratch pool. To hand
 * it out, take another. */
void *object_new(pool *owner, size_t size);
#define NEW_OBJECT(owner, type) ((type *)object_new(owner, sizeof(type)))

void *object_ref(void *handle);
void object_unref(void *handle);

/* A callback may release a handle that the calls under way are using. Its last reference is spared
 * until the outermost call ends with this. */
void objects_release_spared(gmc_context *ctx);
/* Keeps `handle`, which may be NULL, alive as long as `owner`, and returns it. */
void *object_hold(pool *owner, void *handle);

static inline pool *memory_of(void *handle) {
    return &((object *)handle)->memory;
}

/* Defines gmc_NOUN_ref() and gmc_NOUN_unref(). */
#define DEFINE_REF_AND_UNREF(type)                                                                 \
    type *type##_ref(type *handle) {                                                               \
        return object_ref(handle);                                                                 \
    }                                                                                              \
    void type##_unref(type *handle) {                                                              \
        object_unref(handle);                                                                      \
    }

#endif
