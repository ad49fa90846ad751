/* A model whose elements are listed: states 0 to state_count - 1, then the auxiliary elements. */
#ifndef GMC_MODEL_LISTED_H
#define GMC_MODEL_LISTED_H

#include "model/model.h"

/* The edges of element x are those from offsets[x] up to offsets[x + 1]. */
typedef struct adjacency {
    uint32_t *offsets;
    uint32_t *targets;
    uint16_t *narrow_labels; /* the relation of each edge: at most one of these two is set */
    uint32_t *wide_labels;
} adjacency;

static inline uint32_t adjacency_label(const adjacency *a, size_t edge) {
    return a->narrow_labels ? a->narrow_labels[edge] : a->wide_labels[edge];
}

typedef struct listed_relation {
    uint32_t *leaders; /* with classes: for each element, the least one of its class */
    uint32_t *tuples;  /* with an arity other than 2: tuple_count rows */
    size_t tuple_count;
} listed_relation;

typedef struct listed {
    uint32_t state_count, element_count;
    uint32_t numbered_count; /* the first elements are named by their indices */
    names element_names;     /* of the others; model_element_name() gives both kinds */
    uint64_t *initial;       /* every state if the model names none */
    index_vec *letters;      /* the elements of each letter, once each, in any order */
    listed_relation *relations;
    adjacency forward;  /* the stored pairs of all relations, labelled; there may be repeats */
    adjacency backward; /* listed_backward() fills it */
    bool rows_are_sorted;
} listed;

static inline uint32_t listed_edge_count(const listed *l) {
    return l->forward.offsets[l->element_count];
}

/* The converse of `forward`, made on first use. Its rows are sorted by target. */
const adjacency *listed_backward(gmc_model *model);
/* Sorts the rows of `forward` by target and then label, in place. */
void listed_sort_rows(gmc_model *model);
/* The converse of `a`, with its labels if it has any, and rows sorted by target. */
adjacency adjacency_reverse(pool *p, const adjacency *a, uint32_t element_count);

/* The name lasts for the running call, at least. */
const char *model_element_name(gmc_model *model, uint32_t element);
void listed_put_name(const listed *l, uint32_t element, buffer *text);
/* The number that `name` spells without leading zeros, or NO_INDEX. */
uint64_t number_spelled(const char *name, size_t size);
/* The index, or NO_INDEX. */
uint32_t listed_find(const listed *l, const char *name, size_t size);
/* The index; it raises if there is none. */
uint32_t listed_require(const listed *l, const char *name);
void listed_require_all(const listed *l, const char *const *element_names, size_t count,
                        uint32_t *indices);
/* Raises unless the caller's `indices` are all below `bound`. `kind` is what they count. */
void require_indices(gmc_context *ctx, const uint32_t *indices, size_t count, uint32_t bound,
                     const char *kind);
/* Raises if the model is symbolic. */
listed *require_listed(gmc_model *model);

#endif
