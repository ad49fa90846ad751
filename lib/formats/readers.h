/* One reader for each format. The running call owns the model that it gives. */
#ifndef GMC_FORMATS_READERS_H
#define GMC_FORMATS_READERS_H

#include "base/input.h"

gmc_model *read_json(input *in);
gmc_model *read_aut(input *in);
gmc_model *read_smv(input *in);
gmc_model *read_smcdel(input *in);

#endif
