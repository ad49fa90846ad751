/* A model in BDDs, as the BDD engine sees it. An element is a pattern of bits, and each bit has
 * `copies` variables side by side. Sets are over copy 0, and relations over copies 0 and 1.
 *
 * A set may also depend on further copies, which hold the elements that `here` has named, and on
 * variables that are no bit of an element, such as a model's parameters. The operations leave
 * those alone. Only the universe's patterns mean anything: outside it, an argument or a result may
 * hold whatever is cheapest. */
#ifndef GMC_BDD_SPACE_H
#define GMC_BDD_SPACE_H

#include "bdd/dd.h"
#include "expr/expr.h"
#include "model/set.h"

typedef struct space space;

/* `relation` is an EXPR_EDGES or an EXPR_CLASSES, which may be of no relations. */
typedef struct space_ops {
    /* EXPR_ATOM, EXPR_GIVEN, and exactly: EXPR_UNIVERSE, EXPR_INITIAL, GMC_EXPR_STATE. */
    dd (*atom)(space *s, const expr *atom);
    /* The image or preimage of the intersection of `a` and `b`, which lies in the universe. */
    dd (*step)(space *s, expr *relation, bool is_image, dd a, dd b);
    /* The least set that holds `seed` and the part in `guard` of its own image or preimage. Both
     * lie in the universe. NULL if repeated steps are the best way. */
    dd (*reach)(space *s, expr *relation, bool is_image, dd seed, dd guard);
    /* The greatest subset of `guard`, which lies in the universe, that lies in its own image or
     * preimage. NULL just if `reach` is. */
    dd (*stay)(space *s, expr *relation, bool is_image, dd guard);
    dd (*pairs)(space *s, expr *relation);
    /* An EXPR_TUPLES, with position i over copy `copies[i]`; these differ. */
    dd (*tuples)(space *s, const expr *relation, const uint32_t *copies);
    /* Fills `set` with `f`, which lies in the states and depends on copy 0 alone. */
    void (*extract)(space *s, dd f, gmc_set *set);
    /* What a step along EXPR_CLASSES quantifies, if that is all it does; the entry may be NULL. */
    struct quantifier *(*unobserved)(space *s, expr *relation);
} space_ops;

struct space {
    const space_ops *ops;
    gmc_model *model;
    manager *dds;
    uint32_t bit_count, copies;
    int *first_variables;  /* copy c of bit b is first_variables[b] + c */
    const uint32_t *codes; /* of a listed model's elements; NULL if they are the indices */
    bool is_stale;         /* it has kept so much that the next evaluation should start afresh */
};

/* Spaces in `p` with at least that many copies. One copy is enough for atoms and for steps along
 * EXPR_CLASSES. The extra variables are the caller's, and come after all the copies. */
space *listed_space_new(pool *p, gmc_model *model, uint32_t copies, size_t extra_variables);
space *symbolic_space_new(pool *p, gmc_model *model, uint32_t copies);

/* numbering.c: `codes` for a listed space that has not been used yet, in `p`. Those of the states
 * come first, as their indices do. */
const uint32_t *listed_codes(pool *p, gmc_model *model);

/* Looks for a symbolic model's reachable states for about `steps` more, and says whether it has
 * them. The model keeps the search, for the next call or its next space. */
bool symbolic_seek_states(gmc_model *model, uint64_t steps);

#endif
