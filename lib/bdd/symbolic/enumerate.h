/* A symbolic model as a listed one, for the explicit engines. */
#ifndef GMC_BDD_ENUMERATE_H
#define GMC_BDD_ENUMERATE_H

#include "model/set.h"

constexpr int MAX_ENUMERATED_STATES = 1'000'000;
constexpr int MAX_ENUMERATED_PAIRS = 20'000'000;

/* The listed model, with the same indices of letters and relations. `model` keeps it, and lists
 * it again once it has gained a letter or a relation; the states keep their indices. */
gmc_model *symbolic_enumerate(gmc_model *model);
/* The same states, as a set of symbolic_enumerate(set->model), and back. The running call owns
 * the results. */
gmc_set *symbolic_set_to_listed(const gmc_set *set);
gmc_set *symbolic_set_from_listed(gmc_model *model, const gmc_set *listed_set);

#endif
