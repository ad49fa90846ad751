/** @file
 * Logics: elimination rules from tables and callbacks, with notations and frame conditions.
 */
#ifndef GMC_LOGIC_H
#define GMC_LOGIC_H

#include <gmc/expr.h>

#ifdef __cplusplus
extern "C" {
#endif

/** What a rule takes for a parameter, and what the argument is once converted. */
typedef enum gmc_parameter_kind {
    GMC_PARAMETER_FORMULA = 0,  /**< The default: a set of states. */
    GMC_PARAMETER_RELATION = 1, /**< `rel`: a relation. */
    GMC_PARAMETER_NUMBER = 2,   /**< `int`: a #GMC_EXPR_NUMBER. */
    GMC_PARAMETER_VARIABLE = 3, /**< `var`: a #GMC_EXPR_VARIABLE, which the others may use. */
    GMC_PARAMETER_NOMINAL = 4,  /**< `nominal`: a #GMC_EXPR_NOMINAL. */
    GMC_PARAMETER_GROUP = 5     /**< `group`: a #GMC_EXPR_GROUP. */
} gmc_parameter_kind;

/** The name of shipped logic number `index`, or NULL past the last. */
GMC_API const char *gmc_shipped_logic_name(size_t index);

/** One line on shipped logic number `index`, or NULL past the last. */
GMC_API const char *gmc_shipped_logic_summary(size_t index);

/** The table of shipped logic number `index`, or NULL past the last. */
GMC_API const char *gmc_shipped_logic_text(size_t index);

/** Loads the shipped logic of that name or, failing that, the table at that path. */
GMC_API gmc_status gmc_logic_load(gmc_context *context, const char *name_or_path,
                                  gmc_logic **logic);

/** Loads the table at `path`. A parent is `NAME.logic` beside it, or else a shipped logic. */
GMC_API gmc_status gmc_logic_load_file(gmc_context *context, const char *path, gmc_logic **logic);

/** Loads a table from text; its parents are shipped logics. Errors name `source_name`, which may
 * be NULL. */
GMC_API gmc_status gmc_logic_parse(gmc_context *context, const char *text, const char *source_name,
                                   gmc_logic **logic);

/** Takes a reference, and returns `logic`. */
GMC_API gmc_logic *gmc_logic_ref(gmc_logic *logic);

/** Releases a reference. */
GMC_API void gmc_logic_unref(gmc_logic *logic);

/** The context of `logic`, borrowed. */
GMC_API gmc_context *gmc_logic_context(const gmc_logic *logic);

/** The logic's name. Like the other strings of a logic, it lasts as long as `logic`. */
GMC_API const char *gmc_logic_name(const gmc_logic *logic);

/** Text from which gmc_logic_parse() makes the same logic: its table, after those of the ancestors
 * that are not shipped. A logic with a callback gives #GMC_ERROR_UNSUPPORTED. */
GMC_API gmc_status gmc_logic_text(gmc_logic *logic, gmc_text **text);

/** Applies the rule called `rule_name` to `count` converted arguments. */
GMC_API gmc_status gmc_logic_apply(gmc_logic *logic, const char *rule_name,
                                   gmc_expr *const *arguments, size_t count, gmc_expr **result);

/** Parses a relation in the logic's notation, and converts it. */
GMC_API gmc_status gmc_logic_parse_relation(gmc_logic *logic, const char *text,
                                            gmc_expr **relation);

/** Parses a neat expression, as a rule's body writes it. A free name is a letter or a relation,
 * as its place decides; alone, it is a letter. */
GMC_API gmc_status gmc_expr_parse(gmc_context *context, const char *text, gmc_expr **result);

/** The same, where each of the `count` names in `parameters` stands for its entry in `values`. */
GMC_API gmc_status gmc_expr_parse_with(gmc_context *context, const char *text,
                                       const char *const *parameters, gmc_expr *const *values,
                                       size_t count, gmc_expr **result);

/** The number of rules, which are numbered from 0, inherited ones first. */
GMC_API size_t gmc_logic_rule_count(const gmc_logic *logic);

/** The number of the rule called `name`, or `SIZE_MAX`. */
GMC_API size_t gmc_logic_find_rule(const gmc_logic *logic, const char *name);

/** The name of rule number `index`, or NULL past the last. */
GMC_API const char *gmc_logic_rule_name(const gmc_logic *logic, size_t index);

/** What the rule gives: #GMC_SORT_SET or #GMC_SORT_RELATION. */
GMC_API gmc_sort gmc_logic_rule_sort(const gmc_logic *logic, size_t index);

/** Whether the logic has the rule from a parent, unchanged. */
GMC_API bool gmc_logic_rule_is_inherited(const gmc_logic *logic, size_t index);

/** The number of the rule's parameters. */
GMC_API size_t gmc_logic_rule_parameter_count(const gmc_logic *logic, size_t index);

/** The name of the rule's parameter number `position`, or NULL past the last. */
GMC_API const char *gmc_logic_rule_parameter_name(const gmc_logic *logic, size_t index,
                                                  size_t position);

/** The kind of the rule's parameter number `position`. */
GMC_API gmc_parameter_kind gmc_logic_rule_parameter_kind(const gmc_logic *logic, size_t index,
                                                         size_t position);

/** The rule's pattern number `position`, such as `< _ > _`, or NULL past the last. */
GMC_API const char *gmc_logic_rule_notation(const gmc_logic *logic, size_t index, size_t position);

/** The rule applied to the names of its own parameters, as in `[r]a`. An `int` is 2, and a `group`
 * has one member. gmc_formula_convert() then gives the rule's body. */
GMC_API gmc_status gmc_logic_rule_formula(gmc_logic *logic, size_t index, gmc_formula **formula);

/** The number of frame conditions. */
GMC_API size_t gmc_logic_condition_count(const gmc_logic *logic);

/** The text of frame condition number `index`, or NULL past the last. */
GMC_API const char *gmc_logic_condition_text(const gmc_logic *logic, size_t index);

/** Gathers parents, tables and callbacks into one logic. They may come in any order, and each may
 * use the rules of all the others. */
typedef struct gmc_logic_builder gmc_logic_builder;

/** An elimination rule. It borrows the converted `arguments`, and gives one reference to an
 * expression through `result`. `logic` is the logic in use, perhaps a descendant, for
 * gmc_logic_apply(). Equal arguments must give expressions of equal meaning, and it must bind each
 * variable that it makes. Any status but #GMC_OK ends the conversion with that status; see
 * gmc_error_set(). */
typedef gmc_status (*gmc_rule_fn)(void *user, gmc_logic *logic, gmc_expr *const *arguments,
                                  size_t count, gmc_expr **result);

/** Starts a logic. `name` may be NULL if a table will have a `logic` line. */
GMC_API gmc_status gmc_logic_builder_new(gmc_context *context, const char *name,
                                         gmc_logic_builder **builder);

/** Takes a reference, and returns `builder`. */
GMC_API gmc_logic_builder *gmc_logic_builder_ref(gmc_logic_builder *builder);

/** Releases a reference. */
GMC_API void gmc_logic_builder_unref(gmc_logic_builder *builder);

/** Adds a parent. A table's `extends` finds it by its name, too. */
GMC_API gmc_status gmc_logic_builder_extend(gmc_logic_builder *builder, gmc_logic *parent);

/** Adds lines of a table: rules, declarations, notations, conditions. Their errors come from
 * gmc_logic_builder_finish(), and name `source_name`, which may be NULL. */
GMC_API gmc_status gmc_logic_builder_add_table(gmc_logic_builder *builder, const char *text,
                                               const char *source_name);

/** Adds the lines of the table at `path`. */
GMC_API gmc_status gmc_logic_builder_add_file(gmc_logic_builder *builder, const char *path);

/** Adds a callback as the rule with this `signature`, such as `box(r: rel, a)` or `if(a): rel`.
 * `destroy` may be NULL; it runs once the builder and the logic are gone, or at once if this call
 * fails. */
GMC_API gmc_status gmc_logic_builder_add_rule(gmc_logic_builder *builder, const char *signature,
                                              gmc_rule_fn callback, void *user,
                                              gmc_destroy_fn destroy);

/** Adds a spelling such as `_ -> _` to a rule. A higher `precedence` binds tighter, and a negative
 * one asks for the default. An infix pattern groups to the left unless `groups_right`. */
GMC_API gmc_status gmc_logic_builder_add_notation(gmc_logic_builder *builder, const char *rule_name,
                                                  const char *pattern, int precedence,
                                                  bool groups_right);

/** Makes the logic. Once this succeeds, the builder can only be released. */
GMC_API gmc_status gmc_logic_builder_finish(gmc_logic_builder *builder, gmc_logic **logic);

#ifdef __cplusplus
}
#endif
#endif
