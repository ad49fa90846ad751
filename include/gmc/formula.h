/** @file
 * Formulas: parsed in a logic's notation or built from parts, printed, walked and converted.
 *
 * A rule's other arguments (relations, numbers, names and groups) are #gmc_formula handles too.
 */
#ifndef GMC_FORMULA_H
#define GMC_FORMULA_H

#include <gmc/expr.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The form of a formula. */
typedef enum gmc_formula_kind {
    GMC_FORMULA_RULE = 0,     /**< A rule, applied to its operands. */
    GMC_FORMULA_LETTER = 1,   /**< A letter, or the name of a variable or nominal. */
    GMC_FORMULA_RELATION = 2, /**< A relation of the model. */
    GMC_FORMULA_CONSTANT = 3, /**< `null`, `square`, `identity`, `diversity`, `any` or `others`. */
    GMC_FORMULA_NUMBER = 4,   /**< The argument of an `int` parameter. */
    GMC_FORMULA_GROUP = 5     /**< The argument of a `group` parameter; it has relations. */
} gmc_formula_kind;

/** Parses one formula. The shipped logic `mcf` reads mCRL2's syntax. */
GMC_API gmc_status gmc_formula_parse(gmc_logic *logic, const char *text, gmc_formula **formula);

/** The same for text that starts at `first_line` of `source_name`, as its errors will say. */
GMC_API gmc_status gmc_formula_parse_at(gmc_logic *logic, const char *text, const char *source_name,
                                        size_t first_line, gmc_formula **formula);

/** Makes a letter, relation or constant. A rule's `var` operand binds the letters of its name. */
GMC_API gmc_status gmc_formula_new_named(gmc_logic *logic, gmc_formula_kind kind, const char *name,
                                         gmc_formula **formula);

/** Makes a number. */
GMC_API gmc_status gmc_formula_new_number(gmc_logic *logic, uint32_t value, gmc_formula **formula);

/** Makes a group of `count` relations. */
GMC_API gmc_status gmc_formula_new_group(gmc_logic *logic, gmc_formula *const *relations,
                                         size_t count, gmc_formula **formula);

/** Applies the rule called `rule_name` to `count` operands of the same logic, which stay the
 * caller's. A wrong kind or number of operands gives #GMC_ERROR_INPUT. */
GMC_API gmc_status gmc_formula_new(gmc_logic *logic, const char *rule_name,
                                   gmc_formula *const *operands, size_t count,
                                   gmc_formula **formula);

/** Takes a reference, and returns `formula`. */
GMC_API gmc_formula *gmc_formula_ref(gmc_formula *formula);

/** Releases a reference. */
GMC_API void gmc_formula_unref(gmc_formula *formula);

/** The formula's logic, borrowed. */
GMC_API gmc_logic *gmc_formula_logic(const gmc_formula *formula);

/** The form of `formula`. */
GMC_API gmc_formula_kind gmc_formula_get_kind(const gmc_formula *formula);

/** What `formula` denotes: a set, a relation, a number or a group. */
GMC_API gmc_sort gmc_formula_get_sort(const gmc_formula *formula);

/** The name of the rule, letter, relation or constant, or NULL. It lasts as long as `formula`. */
GMC_API const char *gmc_formula_name(const gmc_formula *formula);

/** The value of a number, or 0. */
GMC_API uint32_t gmc_formula_number(const gmc_formula *formula);

/** The number of operands. */
GMC_API size_t gmc_formula_operand_count(const gmc_formula *formula);

/** Operand number `index`. A variable that is bound outside it becomes a letter. */
GMC_API gmc_status gmc_formula_operand(gmc_formula *formula, size_t index, gmc_formula **operand);

/** The text that `formula` was parsed from, or NULL. It lasts as long as `formula`. */
GMC_API const char *gmc_formula_source(const gmc_formula *formula);

/** Prints `formula` by each rule's first notation, with only the parentheses that it needs. */
GMC_API gmc_status gmc_formula_print(gmc_formula *formula, gmc_text **text);

/** The neat expression that the rules give, not simplified. */
GMC_API gmc_status gmc_formula_convert(gmc_formula *formula, gmc_expr **result);

/** The formulas of one file. Immutable. */
typedef struct gmc_formula_list gmc_formula_list;

/** Reads formulas, one a line, skipping blank lines and those that start with `#`. A file whose
 * name ends in `.mcf` or `.mcf.gz` is one formula of the logic `mcf`, whatever `logic` is; so is
 * any file when `logic` is `mcf`. The path `-` is standard input. Having no formula is an error. */
GMC_API gmc_status gmc_formula_list_load(gmc_logic *logic, const char *path,
                                         gmc_formula_list **list);

/** The same from text, with `source_name`, which may be NULL, as the file's name. */
GMC_API gmc_status gmc_formula_list_parse(gmc_logic *logic, const char *text,
                                          const char *source_name, gmc_formula_list **list);

/** Takes a reference, and returns `list`. */
GMC_API gmc_formula_list *gmc_formula_list_ref(gmc_formula_list *list);

/** Releases a reference. */
GMC_API void gmc_formula_list_unref(gmc_formula_list *list);

/** The number of formulas. */
GMC_API size_t gmc_formula_list_count(const gmc_formula_list *list);

/** Formula number `index`, or NULL past the last. It is borrowed from `list`. */
GMC_API gmc_formula *gmc_formula_list_at(const gmc_formula_list *list, size_t index);

#ifdef __cplusplus
}
#endif
#endif
