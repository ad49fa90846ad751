/* Formulas as trees, for those who build or walk them inside the library. To build one:
 *
 *     gmc_formula *f = formula_new(owner, logic);
 *     formula_node *p = formula_name(f, GMC_FORMULA_LETTER, "p");
 *     f->root = formula_apply(f, logic_rule(logic, "and"), (formula_node *[]){p, p});
 */
#ifndef GMC_LOGIC_FORMULA_H
#define GMC_LOGIC_FORMULA_H

#include "base/object.h"
#include "logic/convert.h"
#include "logic/rule.h"

#include <gmc/formula.h>

/* Nodes may be shared. */
typedef struct formula_node {
    union {
        const rule *rule; /* of a rule */
        expr *meaning;    /* of a letter or relation; NULL when the name says it */
    };
    const char *name;
    uint32_t offset; /* in the formula's source */
    uint32_t count;
    uint32_t number; /* a number's value, or a constant's gmc_expr_kind */
    uint8_t kind;    /* a gmc_formula_kind */
    bool is_quoted : 1;
    bool is_keyword : 1, has_keyword : 1; /* see keyword_use */
    bool is_used : 1, is_shared : 1;
    struct formula_node *operands[];
} formula_node;

typedef VEC(keyword_use) keyword_vec;

struct gmc_formula {
    object base;
    gmc_logic *logic;
    formula_node *root;
    const source *source; /* NULL unless it was parsed */
    bool is_part;
    expr *converted;
    keyword_vec keywords;
};

/* A formula with no root yet. Its one reference belongs to `owner`. */
gmc_formula *formula_new(pool *owner, gmc_logic *logic);
/* Another formula made of nodes of `whole`, which it keeps alive. */
gmc_formula *formula_part(pool *owner, gmc_formula *whole, formula_node *root);

/* These make nodes in the formula's memory, copy their text, and check no sorts. */

/* A letter, relation or constant. */
formula_node *formula_name(gmc_formula *f, gmc_formula_kind kind, const char *name);
/* A letter or relation that is printed as `text` and converts to `meaning`. */
formula_node *formula_given(gmc_formula *f, const char *text, expr *meaning);
formula_node *formula_number(gmc_formula *f, uint32_t value);
formula_node *formula_group(gmc_formula *f, formula_node *const *relations, size_t count);
/* `r` is a rule of the formula's logic, and says how many operands there are. */
formula_node *formula_apply(gmc_formula *f, const rule *r, formula_node *const *operands);
/* `name` is not copied. */
formula_node *formula_leaf(gmc_formula *f, gmc_formula_kind kind, const char *name);

gmc_sort formula_node_sort(const formula_node *node);
/* Stops once `out` has more than `max_size` bytes, and then returns false. */
bool formula_print(buffer *out, const gmc_logic *logic, const formula_node *node, size_t max_size);
/* `sort` is that of a set or a relation. `s` lives in the formula's memory. */
void formula_parse(gmc_formula *f, const source *s, gmc_sort sort);

/* Like formula_convert() in its own logic, but of any sort. */
expr *formula_convert_any(gmc_formula *f);

/* The `var` operands around a node, innermost first. NULL is the scope of a whole formula. */
typedef struct binding {
    const struct binding *outer;
    expr *letter;   /* the name that it binds */
    expr *variable; /* what that converts to; its number is the depth */
    expr *shadowed; /* what it converted to outside */
} binding;

/* Converts parts of formulas, each once. It lasts as long as the running call. */
typedef struct converter converter;

converter *converter_new(gmc_logic *logic);
/* The scope of the operands of `node`, which stands in `outer`. Equal scopes are one pointer. */
const binding *converter_scope_inside(converter *c, const formula_node *node, const binding *outer);
expr *converter_convert(converter *c, const formula_node *node, const binding *scope);

#endif
