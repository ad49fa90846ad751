/* Growable arrays in a pool. A zeroed one is empty. The macros evaluate the vector several times.
 */
#ifndef GMC_BASE_VEC_H
#define GMC_BASE_VEC_H

#include "base/pool.h"

#define VEC(type)                                                                                  \
    struct {                                                                                       \
        type *at;                                                                                  \
        size_t count, capacity;                                                                    \
    }

typedef VEC(uint32_t) index_vec;

void *vec_grow(pool *p, void *items, size_t *capacity, size_t needed, size_t item_size);

#define vec_reserve(p, v, needed)                                                                  \
    ((needed) > (v)->capacity                                                                      \
         ? (void)((v)->at = vec_grow(p, (v)->at, &(v)->capacity, needed, sizeof *(v)->at))         \
         : (void)0)

/* The item is evaluated after the vector grows, so computing it must not push to the same one. */
#define vec_push(p, v, ...)                                                                        \
    (vec_reserve(p, v, (v)->count + 1), (v)->at[(v)->count] = (__VA_ARGS__), (void)(v)->count++)

#define vec_pop(v) ((v)->at[--(v)->count])
#define vec_last(v) ((v)->at[(v)->count - 1])

#define vec_release(p, v)                                                                          \
    (pool_release(p, (v)->at, (v)->capacity * sizeof *(v)->at), (v)->at = NULL,                    \
     (void)((v)->count = (v)->capacity = 0))

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Sorts ascending and drops repeats; returns how many are left. */
size_t indices_sort_unique(uint32_t *indices, size_t count);

#endif
