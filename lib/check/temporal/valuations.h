/* The values that a small tableau's variables may take at each state of a listed model. Only those
 * that promise the least are offered, which keeps a product near the size of the model. */
#ifndef GMC_CHECK_TEMPORAL_VALUATIONS_H
#define GMC_CHECK_TEMPORAL_VALUATIONS_H

#include "base/vec.h"
#include "check/temporal/fair.h"

typedef struct valuation {
    uint64_t justice; /* a bit for each constraint that it meets */
    uint32_t demands; /* of the next state */
    uint16_t bits;    /* the variables */
    bool is_start;
    uint16_t link_values;
} valuation;

typedef VEC(valuation) valuation_vec;
typedef struct valuations valuations;

/* In place of demands, at the start of a path. */
#define AT_START UINT64_MAX

/* NULL if the tableau is too large. It lives in `memory`. */
valuations *valuations_new(pool *memory, const fair_paths *paths, expr *formula,
                           gmc_formula *origin);
uint32_t valuations_variable_count(const valuations *v);
size_t valuations_justice_count(const valuations *v);
/* Those at `state` that meet the demands, less each that another does as well as. */
const valuation_vec *valuations_at(valuations *v, uint32_t state, uint64_t demands);

#endif
