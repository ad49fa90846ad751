/* What listed and symbolic models share. */
#ifndef GMC_MODEL_MODEL_H
#define GMC_MODEL_MODEL_H

#include "base/buffer.h"
#include "base/map.h"
#include "base/names.h"
#include "base/object.h"

#include <gmc/model.h>

enum { CLOSE_REFLEXIVE = 1, CLOSE_SYMMETRIC = 2, CLOSE_TRANSITIVE = 4, CLOSE_ALL = 7 };

/* In the order of their bits, and ended by NULL. */
extern const char *const CLOSURE_NAMES[];

typedef struct relation_info {
    uint32_t arity;  /* 0 for an empty list, which has any arity */
    uint8_t closure; /* taken of the stored pairs */
    bool is_classes; /* an equivalence, by classes or by observed variables; it stores no pairs */
} relation_info;

typedef enum spec_kind {
    SPEC_CTL,
    SPEC_LTL,
    SPEC_INVAR,
    SPEC_COMPUTE,
    SPEC_TRUE,
    SPEC_VALID,
    SPEC_WHERE
} spec_kind;

typedef struct spec {
    spec_kind kind;
    const char *text;
    gmc_formula *formula;
    gmc_formula *goal; /* SPEC_COMPUTE: where paths from `formula` end */
    bool is_maximum;   /* SPEC_COMPUTE */
    const char *state; /* SPEC_TRUE: its name */
} spec;

struct gmc_model {
    object base;
    names letters, relations;    /* of an .aut model, relations are in label_normalise() form */
    VEC(const char *) spellings; /* of an .aut model's relations, as the file first had them */
    VEC(relation_info) relation_infos;
    index_vec unplain_relations; /* those with a closure or classes, ascending */
    /* What checks have added for their own use, and the public numbering leaves out. */
    index_vec hidden_letters;  /* ascending */
    uint32_t hidden_relations; /* the last so many */
    bool has_initial;
    bool has_action_labels; /* read from .aut: a quoted action may be absent */
    const char *default_logic;
    VEC(spec) specs;

    struct listed *listed; /* exactly one of these two is set */
    struct symbolic *symbolic;

    /* Makes a letter of a name that is not one yet, such as an SMV expression. It gives the index
     * or NO_INDEX, and may raise. NULL for most models. */
    uint32_t (*define_letter)(gmc_model *model, const char *name);
    void *reader_data;

    /* Caches of the layers above. */
    struct engine *bdd_engine;
    struct fair_cache *fair_cache;
    struct views *views;
    map logics_that_fit;
};

/* The index, or NO_INDEX. Labels match whatever their inner spacing. */
uint32_t model_find_relation(gmc_model *model, const char *name);
uint32_t model_find_letter(gmc_model *model, const char *name);

/* The index of the letter that has this number in public. */
uint32_t model_shown_letter(const gmc_model *model, size_t number);

/* The relation's name as one shows it. */
const char *model_relation_name(const gmc_model *model, uint32_t relation);

/* Appends the normal form of an action label: white space stays, as one space, only between two
 * word characters, and the parts of a multi-action `a|b` are sorted. */
void label_normalise(buffer *normal, const char *label, size_t size);

/* An empty model that the running call owns. */
gmc_model *model_new(gmc_context *ctx);

#endif
