/* Small random models and neat expressions, and the definitions of docs/rules.md read literally.
 * The oracle shares no code with the library. */
#ifndef GMC_TESTS_CORE_ORACLE_H
#define GMC_TESTS_CORE_ORACLE_H

#include "support/support.h"

enum { MAX_SIZE = 64, LETTER_COUNT = 3, MAX_TRIPLES = 24, MAX_BOUND = 16 };
/* Two plain relations, a closure, two equivalences, and one that only `let` defines. */
enum { PLAIN_R, PLAIN_S, CLOSED, CLASSES_A, CLASSES_B, INVENTED, RELATION_COUNT };

extern const char *const LETTER_NAMES[LETTER_COUNT];
extern const char *const RELATION_NAMES[RELATION_COUNT];

typedef uint64_t bitmask;

typedef struct matrix {
    bitmask rows[MAX_SIZE];
} matrix;

typedef struct world {
    uint32_t size;
    bitmask states, domain;
    bitmask letters[LETTER_COUNT];
    matrix relations[RELATION_COUNT];
    uint32_t triples[MAX_TRIPLES][3]; /* the relation T */
    uint32_t triple_count;
    const gmc_expr *variables[MAX_BOUND];
    bitmask values[MAX_BOUND];
    uint32_t variable_count;
} world;

/* The same random model twice. A deep one is mostly a chain of short cycles. */
gmc_model *random_model(gmc_context *ctx, uint64_t *seed, uint32_t max_size, bool is_deep,
                        world *w);

typedef enum flavour { WHOLE_CORE, MOSTLY_FIXPOINTS, MOSTLY_DRAFTS } flavour;

gmc_expr *random_expr(gmc_context *ctx, uint64_t *seed, flavour kind, int depth);

bitmask oracle_set(const world *w, const gmc_expr *e);

#endif
