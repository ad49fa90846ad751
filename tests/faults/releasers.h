/* Each _unref under one signature. */
#ifndef GMC_TESTS_FAULTS_RELEASERS_H
#define GMC_TESTS_FAULTS_RELEASERS_H

#include <gmc/gmc.h>

#define RELEASER(type)                                                                             \
    static inline void release_##type(void *handle) {                                              \
        type##_unref(handle);                                                                      \
    }

RELEASER(gmc_context)
RELEASER(gmc_explanation)
RELEASER(gmc_expr)
RELEASER(gmc_formula)
RELEASER(gmc_formula_list)
RELEASER(gmc_iterator)
RELEASER(gmc_logic)
RELEASER(gmc_logic_builder)
RELEASER(gmc_model)
RELEASER(gmc_model_builder)
RELEASER(gmc_result)
RELEASER(gmc_search)
RELEASER(gmc_set)
RELEASER(gmc_symbolic)
RELEASER(gmc_text)

#endif
