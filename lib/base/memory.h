/* The context's allocator, with its accounts. These return NULL on failure; pools raise. */
#ifndef GMC_BASE_MEMORY_H
#define GMC_BASE_MEMORY_H

#include <gmc/types.h>

#define ADDRESS_SANITIZER __has_feature(address_sanitizer)
#define THREAD_SANITIZER __has_feature(thread_sanitizer)

void *memory_new(gmc_context *ctx, size_t size, bool zeroed);
void *memory_resize(gmc_context *ctx, void *memory, size_t old_size, size_t new_size);
void memory_free(gmc_context *ctx, void *memory, size_t size);

#endif
