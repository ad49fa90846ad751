/* The parts of a listed model that is being built. Readers may fill the vectors directly; the
 * public calls check every index first, and parts_finish() does not. */
#ifndef GMC_MODEL_BUILDER_H
#define GMC_MODEL_BUILDER_H

#include "model/listed/listed.h"

typedef struct relation_parts {
    relation_info info;
    index_vec cells;       /* rows of `arity` elements, or the members of the classes */
    index_vec class_sizes; /* with classes */
} relation_parts;

static inline bool parts_is_equivalence(const relation_parts *r) {
    return r->info.is_classes || r->info.closure == CLOSE_ALL;
}

typedef struct model_parts {
    pool *kept;      /* passes to the model: names, and the elements of letters */
    pool *staging;   /* the other vectors */
    listed universe; /* only its counts and names are set */
    index_vec initial;
    names letters, relations;
    VEC(index_vec) letter_elements;
    VEC(relation_parts) relation_parts;
    uint32_t faulty_relation; /* the one that parts_finish() refused, or NO_INDEX */
} model_parts;

/* Parts whose pools are children of `owner`. */
model_parts parts_new(pool *owner);

/* States come before auxiliary elements. Both raise if a name is taken. */
void parts_add_numbered(model_parts *parts, size_t count, bool are_states);
void parts_add_named(model_parts *parts, const char *name, size_t size, bool is_state);

/* These declare the name if it is new. The result moves when another is declared. */
index_vec *parts_letter(model_parts *parts, const char *name, size_t size);
relation_parts *parts_relation(model_parts *parts, const char *name, size_t size);

/* The model, which the running call owns. The parts are used up, unless this raises. */
gmc_model *parts_finish(model_parts *parts);

#endif
