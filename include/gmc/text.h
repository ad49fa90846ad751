/** @file
 * Strings that the library returns, and whole files.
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

/** Reads a text file as the library reads its own formats: perhaps gzipped or a pipe, with `-` for
 * standard input. A byte-order mark is dropped, and what is not UTF-8 is refused. */
GMC_API gmc_status gmc_text_load(gmc_context *context, const char *path, gmc_text **text);

/** Writes `size` bytes to a file, which is replaced only once they are all on the disk. */
GMC_API gmc_status gmc_save_file(gmc_context *context, const char *path, const char *bytes,
                                 size_t size);

#ifdef __cplusplus
}
#endif
#endif
