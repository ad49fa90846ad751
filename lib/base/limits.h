/* The stated limits. Input past one is refused with GMC_ERROR_LIMIT; docs/limits.md lists them. */
#ifndef GMC_BASE_LIMITS_H
#define GMC_BASE_LIMITS_H

constexpr int MAX_NESTING = 250'000;     /* of a formula, a rule's body or a model's expression */
constexpr int MAX_FREE_VARIABLES = 1000; /* bound outside one subexpression and used in it */
constexpr int MAX_NEW_EXPRS = 4'000'000; /* nodes that one call may add to the context */
constexpr int MAX_CHANGED_MODELS = 300'000;    /* that `within` and `let` make in one formula */
constexpr int MAX_UNFOLDINGS = 500'000;        /* of a compound relation under a follow-page */
constexpr int UNFOLDINGS_PER_PART = 8;         /* more for each part of the formula */
constexpr int MAX_DRAFT_ARCS = 250;            /* of one general page */
constexpr int MAX_ELEMENTS = 1'000'000'000;    /* states and auxiliary elements of a listed model */
constexpr unsigned MAX_EDGES = 4'000'000'000;  /* pairs of a listed model */
constexpr int MAX_LISTED_CLOSURE = 50'000'000; /* pairs that LTL lists beyond the model's own */
constexpr int MAX_TEXT_BYTES = 256 << 20;      /* of an input that is read whole */
constexpr int MAX_GZIP_RATIO = 200;            /* once more than GZIP_GRACE_BYTES have come out */
constexpr int GZIP_GRACE_BYTES = 64 << 20;

#endif
