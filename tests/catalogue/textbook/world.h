/* Small models as bit masks, which the library sees only as JSON. */
#ifndef GMC_TESTS_WORLD_H
#define GMC_TESTS_WORLD_H

#include "support/support.h"

enum { MAX_STATES = 6, MAX_ELEMENTS = 40, MAX_NAMES = 5, MAX_BOUND = 8, MAX_PROFILES = 8 };

typedef uint64_t mask;

typedef struct graph {
    mask from[MAX_ELEMENTS];
} graph;

typedef struct named_set {
    const char *name;
    mask members;
} named_set;

typedef struct named_graph {
    const char *name;
    graph meant, written; /* they differ if the model's file leaves a closure to the library */
    unsigned closure;
    bool is_classes;
} named_graph;

typedef struct world {
    int state_count, element_count;
    mask domain; /* the states that no announcement has removed */
    named_set letters[MAX_NAMES];
    named_graph relations[MAX_NAMES];
    int letter_count, relation_count;
    int modality_count; /* the first relations, which formulas may name */
    mask bound[MAX_BOUND];

    bool has_triples;
    mask triples[MAX_STATES][MAX_STATES];     /* the relation R */
    int distances[MAX_STATES][MAX_STATES];    /* by similarity */
    int outcomes[MAX_STATES][MAX_PROFILES];   /* a profile has one bit for each player */
    unsigned players_with_choice[MAX_STATES]; /* the others have only the action 0 */
} world;

static inline mask only(int element) {
    return (mask)1 << element;
}

static inline bool has(mask set, int element) {
    return set >> element & 1;
}

static inline bool is_subset(mask set, mask other) {
    return !(set & ~other);
}

#define EACH(element, set)                                                                         \
    for (int element = 0; element < MAX_ELEMENTS && (set) >> element; element++)                   \
        if (has(set, element))

static inline int pick(uint64_t *seed, int bound) {
    return bound > 0 ? (int)random_below(seed, (uint32_t)bound) : 0;
}

/* `set` is not empty. */
int pick_member(uint64_t *seed, mask set);
mask pick_subset(uint64_t *seed, mask set);

/* Up to `most` states, and the letters p and q. */
void world_start(world *w, uint64_t *seed, int most);
int add_element(world *w);
void add_letter(world *w, const char *name, mask members);
/* An empty relation, written as it is meant. */
graph *add_relation(world *w, const char *name);
/* Random pairs, closed as gmc_closure flags say, and written in one of the ways that mean that. */
void add_random_relation(world *w, uint64_t *seed, const char *name, unsigned closure);
/* Has the last relation written as `pairs`, which the library is to close. */
void set_pairs(world *w, graph pairs, unsigned closure);
/* The relations r and s. */
void add_modalities(world *w, uint64_t *seed, unsigned closure);

mask letter(const world *w, const char *name);
const graph *relation(const world *w, const char *name);
/* The union of the modalities whose bits are in `group`. */
graph joined(const world *w, unsigned group);
graph closed(const world *w, graph g, unsigned closure);
mask successors(const graph *g, mask set);
/* The submodel on `kept`. */
world restricted(const world *w, mask kept);

/* The caller frees it. */
char *world_json(const world *w);

#endif
