#ifndef GMC_EVAL_PARTITION_H
#define GMC_EVAL_PARTITION_H

#include "expr/expr.h"
#include "model/listed/listed.h"

/* For each element of a listed model, the least one of its class under an EXPR_CLASSES. */
const uint32_t *partition_leaders(pool *p, const listed *model, const expr *classes);

#endif
