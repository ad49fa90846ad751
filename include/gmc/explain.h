/** @file
 * Why a formula holds or fails at a state.
 *
 * An explanation is a tree of reasons, which are numbered; reason 0 is the root. Each reason has a
 * state, and the steps that lead there from its parent's. The tree starts at a readable size, and
 * gmc_explanation_open() adds to it. Numbers stay valid as it grows.
 */
#ifndef GMC_EXPLAIN_H
#define GMC_EXPLAIN_H

#include <gmc/types.h>

#ifdef __cplusplus
extern "C" {
#endif

/** A tree of reasons. */
typedef struct gmc_explanation gmc_explanation;

/** In place of the number of a reason or of a step, where there is none. */
#define GMC_NO_REASON SIZE_MAX

/** How far down an explanation goes. */
typedef enum gmc_detail {
    GMC_DETAIL_FORMULA = 0, /**< The formula's own connectives. */
    GMC_DETAIL_NEAT = 1     /**< Also each part of the neat expressions that the rules give. */
} gmc_detail;

/** What a reason says. */
typedef enum gmc_reason_kind {
    GMC_REASON_FORMULA = 0,    /**< A subformula holds or fails at the state. */
    GMC_REASON_EXPRESSION = 1, /**< A part of a neat expression does. */
    GMC_REASON_PATH = 2,       /**< Its steps are a path. Its children start on that path. */
    GMC_REASON_LASSO = 3,      /**< The same for a path that goes round a loop for ever. */
    GMC_REASON_DEAD_END = 4,   /**< The state has no successor along the relation in its text. */
    GMC_REASON_REMARK = 5      /**< Any other fact about the state, in words. */
} gmc_reason_kind;

/** Facts about a reason, which gmc_explanation_flags() combines. */
typedef enum gmc_reason_flag {
    GMC_REASON_HOLDS = 1,    /**< Its subformula or expression is true at its state. */
    GMC_REASON_IS_CUT = 2,   /**< It may have more children: see gmc_explanation_open(). */
    GMC_REASON_OF_EVERY = 4, /**< A step to it is one of all that had to be tried, not a witness. */
    GMC_REASON_IS_LOCAL = 8  /**< It is about a submodel, a redefined name or a bound variable. */
} gmc_reason_flag;

/** Checks `formula` as gmc_check() does, and explains the verdict at one judged state: one where
 * the formula fails, if there is any. */
GMC_API gmc_status gmc_explain(gmc_model *model, gmc_formula *formula, gmc_set *at,
                               gmc_detail detail, gmc_explanation **explanation);

/** The same for a specification of the model's file. An invariant that fails gets a shortest path
 * from an initial state. `compute` and `where` have no verdict, and give #GMC_ERROR_UNSUPPORTED. */
GMC_API gmc_status gmc_explain_spec(gmc_model *model, size_t index, gmc_detail detail,
                                    gmc_explanation **explanation);

/** Takes a reference, and returns `explanation`. */
GMC_API gmc_explanation *gmc_explanation_ref(gmc_explanation *explanation);

/** Releases a reference. */
GMC_API void gmc_explanation_unref(gmc_explanation *explanation);

/** The verdict. */
GMC_API bool gmc_explanation_holds(const gmc_explanation *explanation);

/** The tree from `reason` down, as far as it is open, as indented lines. The states of a symbolic
 * model are numbered, and listed as a trace of the variables that change. A path of more than
 * `max_steps` steps loses its middle; 0 shows every step. */
GMC_API gmc_status gmc_explanation_print(gmc_explanation *explanation, size_t reason,
                                         size_t max_steps, gmc_text **text);

/** The same as one JSON object, with every step. */
GMC_API gmc_status gmc_explanation_json(gmc_explanation *explanation, size_t reason,
                                        gmc_text **text);

/** Adds about `count` reasons at and below `reason`, the nearest first; fewer if that is all. */
GMC_API gmc_status gmc_explanation_open(gmc_explanation *explanation, size_t reason, size_t count);

/** The number of reasons so far. */
GMC_API size_t gmc_explanation_size(const gmc_explanation *explanation);

/** What `reason` says. */
GMC_API gmc_reason_kind gmc_explanation_kind(const gmc_explanation *explanation, size_t reason);

/** Its #gmc_reason_flag values, or-ed; 0 if there is no such reason. */
GMC_API uint32_t gmc_explanation_flags(const gmc_explanation *explanation, size_t reason);

/** Its subformula, expression, relation or remark, shortened if it is very long; NULL if there is
 * no such reason. It lasts as long as `explanation`. */
GMC_API const char *gmc_explanation_text(const gmc_explanation *explanation, size_t reason);

/** The neat expression that it says is true or false, or NULL. It is borrowed. */
GMC_API gmc_expr *gmc_explanation_expr(const gmc_explanation *explanation, size_t reason);

/** The number of its children so far. */
GMC_API size_t gmc_explanation_child_count(const gmc_explanation *explanation, size_t reason);

/** Child number `index`, or #GMC_NO_REASON past the last. */
GMC_API size_t gmc_explanation_child(const gmc_explanation *explanation, size_t reason,
                                     size_t index);

/** The earlier reason that says the same and has the children, or #GMC_NO_REASON. It is an ancestor
 * only where a fixpoint may rest on itself. */
GMC_API size_t gmc_explanation_same_as(const gmc_explanation *explanation, size_t reason);

/** The number of steps that lead to its state. */
GMC_API size_t gmc_explanation_step_count(const gmc_explanation *explanation, size_t reason);

/** The name of the state after `steps` of them: 0 gives the start, and the step count the reason's
 * own state. It may be an auxiliary element. */
GMC_API gmc_status gmc_explanation_state(gmc_explanation *explanation, size_t reason, size_t steps,
                                         gmc_text **name);

/** What step number `index`, from 0, goes along: a relation of the model if there is one to name,
 * or else a relation as rule tables write it. It is empty for a move to a node of a general page.
 */
GMC_API gmc_status gmc_explanation_relation(gmc_explanation *explanation, size_t reason,
                                            size_t index, gmc_text **name);

/** For a lasso, the step that follows its last; otherwise #GMC_NO_REASON. */
GMC_API size_t gmc_explanation_loop(const gmc_explanation *explanation, size_t reason);

/** A path or lasso, outside the tree, that joins the witnesses from the root down: the trace of a
 * counterexample. It has no steps if the root's state shows it all. */
GMC_API size_t gmc_explanation_trace(const gmc_explanation *explanation);

#ifdef __cplusplus
}
#endif
#endif
