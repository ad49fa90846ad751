/* The stated limits. Input past one is refused with GMC_ERROR_LIMIT; docs/limits.md lists them. */
#ifndef GMC_BASE_LIMITS_H
#define GMC_BASE_LIMITS_H

#define MAX_NESTING 250000         /* of a formula, a rule's body or a model's expression */
#define MAX_FREE_VARIABLES 1000    /* bound outside one subexpression and used in it */
#define MAX_NEW_EXPRS 4000000      /* nodes that one call may add to the context */
#define MAX_CHANGED_MODELS 300000  /* that `within` and `let` make in one formula */
#define MAX_DRAFT_ARCS 250         /* of one general page */
#define MAX_ELEMENTS 1000000000    /* states and auxiliary elements of a listed model */
#define MAX_EDGES 4000000000U      /* pairs of a listed model */
#define MAX_TEXT_BYTES (256 << 20) /* of an input that is read whole */
#define MAX_GZIP_RATIO 200         /* once more than GZIP_GRACE_BYTES have come out */
#define GZIP_GRACE_BYTES (64 << 20)

#endif
