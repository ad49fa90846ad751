/** @file
 * Neat expressions: what elimination rules produce and what the engines evaluate.
 *
 * Equal expressions of one context are one node, so pointers can be compared.
 */
#ifndef GMC_EXPR_H
#define GMC_EXPR_H

#include <gmc/types.h>

#ifdef __cplusplus
extern "C" {
#endif

/** What an expression denotes. */
typedef enum gmc_sort {
    GMC_SORT_SET = 0,      /**< A set of states. */
    GMC_SORT_RELATION = 1, /**< A binary relation. */
    GMC_SORT_NUMBER = 2,   /**< A natural number. */
    GMC_SORT_GROUP = 3,    /**< A list of relations. */
    GMC_SORT_NODE = 4,     /**< A node of a draft. */
    GMC_SORT_ARC = 5       /**< An arc of a draft. */
} gmc_sort;

/** The form of an expression. Each entry gives its text, with the operands in their order: E and F
 * are sets, R and S relations, X a variable, n a number, x and y nodes. */
typedef enum gmc_expr_kind {
    GMC_EXPR_LETTER = 0,     /**< `p`: a letter of the model. Named. */
    GMC_EXPR_VARIABLE = 1,   /**< `X`: bound by `mu`, `nu` or `here`. Named. */
    GMC_EXPR_COMPLEMENT = 2, /**< `!E` */
    GMC_EXPR_PAGE = 3,       /**< `PG{E, ...}`: intersection. */
    GMC_EXPR_BOOK = 4,       /**< `BK{E, ...}`: union. */
    GMC_EXPR_FOLLOW = 5,     /**< `FP[R]{E, ...}`: has an R-successor in every E. */
    GMC_EXPR_DRAFT = 6,      /**< `page(x) { arc, ... }`: a general page. */
    GMC_EXPR_MU = 7,         /**< `mu X. E` */
    GMC_EXPR_NU = 8,         /**< `nu X. E` */
    GMC_EXPR_ATLEAST = 9,    /**< `atleast(n, R, E)` */
    GMC_EXPR_HERE = 10,      /**< `here X. E` */
    GMC_EXPR_WITHIN = 11,    /**< `within(E) {F}` */
    GMC_EXPR_LET = 12,       /**< `let p := E in F` or `let r := R in F` */
    GMC_EXPR_STATE = 13,     /**< `state`: the elements that are not auxiliary. */
    GMC_EXPR_NOMINAL = 14,   /**< A letter or variable that must name exactly one state. */
    GMC_EXPR_NEXT = 15,      /**< `next(E)`: on a path, E holds one step later. */
    GMC_EXPR_UNTIL = 16,     /**< `until(E, F)`: on a path, E holds until F does. */
    GMC_EXPR_PREVIOUS = 17,  /**< `previous(E)`: on a path, E held one step earlier. */
    GMC_EXPR_SINCE = 18,     /**< `since(E, F)`: on a path, E has held since F did. */

    GMC_EXPR_RELATION = 32,  /**< `r`: a relation of the model. Named. */
    GMC_EXPR_NULL = 33,      /**< `null` */
    GMC_EXPR_SQUARE = 34,    /**< `square` */
    GMC_EXPR_IDENTITY = 35,  /**< `identity` */
    GMC_EXPR_DIVERSITY = 36, /**< `diversity` */
    GMC_EXPR_ANY = 37,       /**< `any`: the union of the model's binary relations. */
    GMC_EXPR_OTHERS = 38,    /**< `others`; its operands are the relations that it leaves out. */
    GMC_EXPR_EXCEPT = 39,    /**< `except(R, ...)`: the union of the relations that no R names. */
    GMC_EXPR_STAR = 40,      /**< `R*` */
    GMC_EXPR_NEGATION = 41,  /**< `!R` */
    GMC_EXPR_COMPOSE = 42,   /**< `R ; S` */
    GMC_EXPR_MEET = 43,      /**< `R & S & ...`; of none, every pair of elements. */
    GMC_EXPR_UNION = 44,     /**< `R | S | ...`; of none, no pair. */
    GMC_EXPR_CONVERSE = 45,  /**< `conv(R)` */
    GMC_EXPR_TEST = 46,      /**< `test(E)` */

    GMC_EXPR_NUMBER = 56, /**< A natural number. */
    GMC_EXPR_GROUP = 57,  /**< `R, S, ...`: the argument of a `group` parameter. */
    GMC_EXPR_NODE = 58,   /**< `x`: a node of a draft. Named. */

    GMC_EXPR_ARC_IN = 64,      /**< `x: E` */
    GMC_EXPR_ARC_STEP = 65,    /**< `x -[R]-> y` */
    GMC_EXPR_ARC_TUPLE = 66,   /**< `T(x, y, ...)`: a named relation of any arity. */
    GMC_EXPR_ARC_EQUAL = 67,   /**< `x = y` */
    GMC_EXPR_ARC_UNEQUAL = 68, /**< `x != y` */
    GMC_EXPR_ARC_NO = 69       /**< `no { arc, ... }` */
} gmc_expr_kind;

/** Makes a letter, relation, node or variable. Each variable is new, whatever its name, so it
 * captures nothing. */
GMC_API gmc_status gmc_expr_new_named(gmc_context *context, gmc_expr_kind kind, const char *name,
                                      gmc_expr **result);

/** Makes a number. */
GMC_API gmc_status gmc_expr_new_number(gmc_context *context, uint32_t value, gmc_expr **result);

/** Makes an expression of any other kind from `count` operands, which stay the caller's. A wrong
 * sort or number of operands, and a fixpoint that is not monotone, give #GMC_ERROR_INPUT. */
GMC_API gmc_status gmc_expr_new(gmc_context *context, gmc_expr_kind kind, gmc_expr *const *operands,
                                size_t count, gmc_expr **result);

/** Takes a reference, and returns `e`. */
GMC_API gmc_expr *gmc_expr_ref(gmc_expr *e);

/** Releases a reference. */
GMC_API void gmc_expr_unref(gmc_expr *e);

/** The form of `e`. */
GMC_API gmc_expr_kind gmc_expr_get_kind(const gmc_expr *e);

/** What `e` denotes. */
GMC_API gmc_sort gmc_expr_get_sort(const gmc_expr *e);

/** The name of a named expression, or NULL. It lasts as long as `e`. */
GMC_API const char *gmc_expr_name(const gmc_expr *e);

/** The value of a number, or 0. */
GMC_API uint32_t gmc_expr_number(const gmc_expr *e);

/** The number of operands. */
GMC_API size_t gmc_expr_operand_count(const gmc_expr *e);

/** Operand number `index`, or NULL past the last. It is borrowed from `e`. */
GMC_API gmc_expr *gmc_expr_operand(const gmc_expr *e, size_t index);

/** An expression with the same meaning on every model, without double complements, constants,
 * nested pages and books, and with tree-shaped drafts as follow-pages. */
GMC_API gmc_status gmc_expr_simplify(gmc_expr *e, gmc_expr **simplified);

/** Prints `e` as rule tables write it. Large shared parts are named `$1`, `$2`, ... and defined
 * on lines of their own, so the text is linear in the number of nodes. */
GMC_API gmc_status gmc_expr_print(gmc_expr *e, gmc_text **text);

#ifdef __cplusplus
}
#endif
#endif
