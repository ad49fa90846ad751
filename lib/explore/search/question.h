/* What a search is about, and the models that it ranges over. */
#ifndef GMC_EXPLORE_SEARCH_QUESTION_H
#define GMC_EXPLORE_SEARCH_QUESTION_H

#include "check/evaluate.h"

/* Edges and letters' values of one size of model; and for gates on a frame. */
enum { MAX_UNKNOWNS = 250000, MAX_FRAME_UNKNOWNS = 4000000 };

/* With one claim, a countermodel makes it false at a designated state; with two, it makes them
 * differ there. */
typedef struct question {
    gmc_context *ctx;
    size_t count;
    gmc_formula *formulas[2];
    expr *claims[2];
    expr *designated;
    expr *hidden;     /* with two claims: `others`, without what either logic declares */
    gmc_model *frame; /* if only the valuation is sought */

    names letters, relations; /* those that the logics declare come first */
    index_vec arities;
    uint32_t declared_letters, declared_relations;
    bool sees_unnamed_relations; /* through `any` or the like */
    bool tells_states;           /* from auxiliary elements */

    bool has_outgrown_bdds; /* at a smaller shape */
} question;

/* The size of a model. Its relations are the question's and `unnamed` more. */
typedef struct shape {
    uint32_t states, auxiliary, unnamed;
} shape;

/* Whether a letter holds at an element, or a relation has a tuple. */
typedef struct unknown {
    bool is_letter;
    uint32_t name; /* the index of the letter or relation */
    uint32_t cell; /* the elements as digits, the first one highest, to the base of their number */
} unknown;

typedef VEC(unknown) unknown_vec;

/* question.c */

/* `second` may be NULL. */
question question_new(gmc_formula *first, gmc_formula *second);
/* Whether the frame is given, and is better taken state by state than whole. */
bool is_on_large_frame(const question *q);
/* Whether some binary relation is named that no logic declares. */
bool names_ordinary_relation(const question *q);
/* Whether one relation can stand for several, since a union of two meets the conditions too. */
bool unions_are_allowed(const question *q);
/* For each frame condition that is still open in models of the shape, the states that break it. */
expr_vec question_breakers(const question *q, shape size);

/* candidate.c */

void require_few_unknowns(gmc_context *ctx, size_t for_each, uint32_t elements, size_t most);
/* The unknowns of the models that have the elements and names of `blank`, in a good BDD order. */
unknown_vec unknowns_of(const question *q, const gmc_model *blank, size_t most);
/* The index among those of a letter's value. */
size_t letter_unknown(const question *q, unknown u);
/* Writes the `arity` elements of a cell. */
void cell_elements(uint32_t cell, uint32_t element_count, uint32_t arity, uint32_t *elements);
/* Of a frame: for each `trial` another valuation, in which a letter holds nowhere, everywhere or
 * at random. In the first, none holds. */
unknown_vec trial_valuation(const question *q, uint32_t trial);
/* The model in which just the `chosen` unknowns are true. The running call owns it. */
gmc_model *candidate_new(const question *q, shape size, unknown_vec chosen);
/* The same with none chosen, and without the relations that the logics declare. */
gmc_model *candidate_undeclared(const question *q, shape size);
/* The frame with the first `count` letters of the question; the declared ones are as they were. */
gmc_model *frame_with_letters(const question *q, uint32_t count);

/* tautology.c: makes claims about paths plainly true, if no path at all is what the question seeks.
 * They must have been asked of some model, which finds their errors. */
void settle_tautology(question *q);

/* shape.c */

typedef struct countermodel {
    gmc_model *model; /* NULL if there is none */
    uint32_t state;
    bool first_holds;
    bool is_vacuous; /* no candidate has a state to judge */
} countermodel;

/* One with no edge to spare. The running call owns it. */
countermodel find_countermodel(question *q, shape size);

#endif
