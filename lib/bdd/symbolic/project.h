#ifndef GMC_BDD_PROJECT_H
#define GMC_BDD_PROJECT_H

#include "model/set.h"

/* The states of a model that extend to a member of `set`, a set of a model derived from it. The
 * running call owns the result. */
gmc_set *symbolic_project(const gmc_set *set);

#endif
