/* What the bits of a model's BDDs stand for. */
#ifndef GMC_DRAW_BITS_H
#define GMC_DRAW_BITS_H

#include "bdd/space.h"

/* The name of a variable of the space, for the running call. A successor's bit has a prime. */
const char *bit_name(const space *s, int number, bool *is_next);
/* Lines of a label that give the code of each state, if the model lists only a few. */
void put_encoding(buffer *out, const space *s);

#endif
