/* What the layers above need of logics and formulas. */
#ifndef GMC_LOGIC_CONVERT_H
#define GMC_LOGIC_CONVERT_H

#include "expr/expr.h"

typedef enum condition_range { ASKED_ONCE, ASKED_OF_LETTERS, ASKED_OF_RELATIONS } condition_range;

typedef struct condition {
    const char *text;
    condition_range range;
} condition;

/* The running call owns the logic. */
gmc_logic *logic_shipped(gmc_context *ctx, const char *name);
const char *logic_name(const gmc_logic *logic);
/* Differs between any two logics of a context, living or not. */
int64_t logic_identity(const gmc_logic *logic);
/* Whether `logic` is the shipped logic `name`, or extends it. */
bool logic_descends_from(const gmc_logic *logic, const char *name);
/* The logic's `others`; its operands are the declared relations. */
expr *logic_others(gmc_logic *logic);
/* NULL if every state is designated. */
expr *logic_designated(gmc_logic *logic);

size_t logic_condition_count(const gmc_logic *logic);
const condition *logic_condition(const gmc_logic *logic, size_t index);
/* The sides of the inclusion: two sets or two relations. `argument` is the letter or relation that
 * it is asked of, or NULL. */
void logic_condition_sides(gmc_logic *logic, size_t index, expr *argument, expr **smaller,
                           expr **larger);

gmc_logic *formula_logic(const gmc_formula *formula);
/* The neat expression as the rules give it. `logic` is the formula's own, or another with rules of
 * the same names and parameters. */
expr *formula_convert(gmc_formula *formula, gmc_logic *logic);

/* A bare word that was read as a keyword where a letter or relation could have stood. */
typedef struct keyword_use {
    const char *word;
    gmc_sort sort;
    size_t offset;
} keyword_use;

const keyword_use *formula_keywords(gmc_formula *formula, size_t *count);
/* Gives the recorded error the position of `offset` in the formula's text. */
void formula_blame_offset(const gmc_formula *formula, size_t offset);
/* The same for the first use of the letter or relation `name`, if the text has one. */
void formula_blame_name(gmc_formula *formula, const expr *name);

#endif
