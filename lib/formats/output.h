/* Writing a file so that it is never seen half written. */
#ifndef GMC_FORMATS_OUTPUT_H
#define GMC_FORMATS_OUTPUT_H

#include "base/pool.h"

typedef struct output output;

/* The bytes go to a temporary file beside `path`, which is removed with `p` unless it has been
 * committed. A device, a pipe or the file of a standard stream is written directly. */
output *output_open(pool *p, const char *path);
void output_write(output *out, const char *bytes, size_t size);
void output_commit(output *out);

#endif
