/* Values of variables as text. `bits` is a bit set over the model's bits. */
#ifndef GMC_MODEL_ASSIGNMENT_H
#define GMC_MODEL_ASSIGNMENT_H

#include "model/symbolic/symbolic.h"

/* Appends a value such as `TRUE`, `-3`, `idle` or `0ud8_255`. */
void variable_print(const symbolic *s, const variable *v, const uint64_t *bits, buffer *out);
/* Appends a state's name, such as `x = 1, up = TRUE`. */
void assignment_print(const symbolic *s, const uint64_t *bits, buffer *out);
/* Reads a name, which may leave variables out; `given` gets the bits of those that it has. */
void assignment_parse(symbolic *s, const char *name, uint64_t *given, uint64_t *bits);

#endif
