/* One reader for each format. The running call owns the model that it gives. */
#ifndef GMC_FORMATS_READERS_H
#define GMC_FORMATS_READERS_H

#include "formats/window.h"

/* A count of states in a file may exceed what the rest of the file accounts for by this many. */
constexpr int MAX_UNMENTIONED_STATES = 1 << 24;

gmc_model *read_json(window *w);
gmc_model *read_aut(window *w);
gmc_model *read_smv(input *in);
gmc_model *read_smcdel(input *in);

#endif
