/** @file
 * Strings that the library returns.
 */
#ifndef GMC_TEXT_H
#define GMC_TEXT_H

#include <gmc/types.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The characters, ended by a NUL. They last as long as `text`. */
GMC_API const char *gmc_text_data(const gmc_text *text);

/** The length in bytes, without the NUL. */
GMC_API size_t gmc_text_size(const gmc_text *text);

/** Takes a reference, and returns `text`. */
GMC_API gmc_text *gmc_text_ref(gmc_text *text);

/** Releases a reference. */
GMC_API void gmc_text_unref(gmc_text *text);

#ifdef __cplusplus
}
#endif
#endif
