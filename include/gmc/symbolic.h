/** @file
 * Symbolic models: states are assignments to variables, and sets and relations are terms.
 *
 * Declare variables, make terms over them, say what the terms mean for the model, and finish.
 * Unless gmc_symbolic_keep_reachable() is called, the states are all the assignments that meet the
 * domain constraints. A call that fails leaves the builder usable.
 */
#ifndef GMC_SYMBOLIC_H
#define GMC_SYMBOLIC_H

#include <gmc/types.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Builds one symbolic model. */
typedef struct gmc_symbolic gmc_symbolic;

/** A term of one builder, which owns it: there is nothing to release. 0 is never a term. A term is
 * a Boolean, an integer, a symbol, a word of some width and signedness, or a set of those. */
typedef uint64_t gmc_term;

/** What a variable is for. */
typedef enum gmc_variable_role {
    GMC_VARIABLE_STATE = 0,    /**< Part of a state. */
    GMC_VARIABLE_INPUT = 1,    /**< Chosen freely in each step, and no part of a state. */
    GMC_VARIABLE_PARAMETER = 2 /**< Part of a state, and kept fixed by every relation, `square` and
                                  `diversity` too: the model is a family of models. */
} gmc_variable_role;

/** The operations on terms. Arithmetic is exact on integers, and wraps on words. The words of one
 * operation have the same width and signedness, unless it says otherwise. */
typedef enum gmc_term_op {
    GMC_TERM_NEXT = 0,           /**< Its operand's value after the step. */
    GMC_TERM_NOT = 1,            /**< Of a Boolean, or of each bit of a word, like the next five. */
    GMC_TERM_AND = 2,            /**< Of any number of operands. */
    GMC_TERM_OR = 3,             /**< Of any number of operands. */
    GMC_TERM_XOR = 4,            /**< Of any number of operands. */
    GMC_TERM_IFF = 5,            /**< Of two. */
    GMC_TERM_IMPLIES = 6,        /**< Of two. */
    GMC_TERM_IF = 7,             /**< Condition, then, else. */
    GMC_TERM_EQUAL = 8,          /**< Of two values; symbols and integers may be compared. */
    GMC_TERM_NOT_EQUAL = 9,      /**< Likewise. */
    GMC_TERM_LESS = 10,          /**< Of two integers or words, like the next three. */
    GMC_TERM_LESS_EQUAL = 11,    /**< At most. */
    GMC_TERM_GREATER = 12,       /**< More than. */
    GMC_TERM_GREATER_EQUAL = 13, /**< At least. */
    GMC_TERM_NEGATE = 14,        /**< Of an integer or word. */
    GMC_TERM_ADD = 15,           /**< Of any number of operands. */
    GMC_TERM_SUBTRACT = 16,      /**< Of two. */
    GMC_TERM_MULTIPLY = 17,      /**< Of any number of operands. */
    GMC_TERM_DIVIDE = 18,        /**< Truncates towards zero; `x / 0` is 0. */
    GMC_TERM_MODULO = 19,        /**< Has the sign of the dividend; `x mod 0` is `x`. */
    GMC_TERM_ABS = 20,           /**< Of an integer or word. */
    GMC_TERM_MIN = 21,           /**< Of one or more. */
    GMC_TERM_MAX = 22,           /**< Of one or more. */
    GMC_TERM_UNION = 23,         /**< The set of one or more values or sets. */
    GMC_TERM_RANGE = 24,         /**< The set of the integers from one constant up to another. */
    GMC_TERM_IN = 25,            /**< Whether a value, or all of a set, is in a set or a value. */
    GMC_TERM_SHIFT_LEFT = 26,    /**< A word, by an integer or word that is not negative. */
    GMC_TERM_SHIFT_RIGHT = 27,   /**< Likewise; a signed word keeps its sign. */
    GMC_TERM_CONCATENATE = 28,   /**< Any two words, high then low, as an unsigned word. */
    GMC_TERM_SELECT = 29,        /**< A word's bits from a constant down to another, unsigned. */
    GMC_TERM_RESIZE = 30,        /**< A word at a constant width; a signed one keeps its sign. */
    GMC_TERM_TO_BOOLEAN = 31,    /**< Whether a Boolean, integer or word is not zero. */
    GMC_TERM_TO_INTEGER = 32,    /**< A Boolean as 0 or 1, or a word's value. */
    GMC_TERM_TO_UNSIGNED = 33,   /**< The low bits of a Boolean, integer or word. A constant width
                                    follows, which only an integer needs. */
    GMC_TERM_TO_SIGNED = 34      /**< Likewise. */
} gmc_term_op;

/** Starts a model. */
GMC_API gmc_status gmc_symbolic_new(gmc_context *context, gmc_symbolic **builder);

/** Takes a reference, and returns `builder`. */
GMC_API gmc_symbolic *gmc_symbolic_ref(gmc_symbolic *builder);

/** Releases a reference. */
GMC_API void gmc_symbolic_unref(gmc_symbolic *builder);

/** Declares a Boolean variable, and gives its value as a term. The order of declaration seeds the
 * order of the BDD variables, so declare together what belongs together. */
GMC_API gmc_status gmc_symbolic_add_boolean(gmc_symbolic *builder, const char *name,
                                            gmc_variable_role role, gmc_term *variable);

/** Declares a variable over the integers from `low` to `high`, both included. */
GMC_API gmc_status gmc_symbolic_add_range(gmc_symbolic *builder, const char *name,
                                          gmc_variable_role role, int64_t low, int64_t high,
                                          gmc_term *variable);

/** Declares a variable over `values`: distinct symbols and integer constants. */
GMC_API gmc_status gmc_symbolic_add_enumeration(gmc_symbolic *builder, const char *name,
                                                gmc_variable_role role, const gmc_term *values,
                                                size_t count, gmc_term *variable);

/** Declares a variable over the words of `width` bits. */
GMC_API gmc_status gmc_symbolic_add_word(gmc_symbolic *builder, const char *name,
                                         gmc_variable_role role, uint32_t width, bool is_signed,
                                         gmc_term *variable);

/** `TRUE` or `FALSE`. */
GMC_API gmc_status gmc_term_boolean(gmc_symbolic *builder, bool value, gmc_term *term);

/** An integer constant. */
GMC_API gmc_status gmc_term_integer(gmc_symbolic *builder, int64_t value, gmc_term *term);

/** The symbol called `name`, which equals only itself. */
GMC_API gmc_status gmc_term_symbol(gmc_symbolic *builder, const char *name, gmc_term *term);

/** The word whose bits are the low `width` bits of `value`; any past the 64th are zero. */
GMC_API gmc_status gmc_term_word(gmc_symbolic *builder, uint32_t width, bool is_signed,
                                 uint64_t value, gmc_term *term);

/** Applies `op`. Operands of the wrong type or number give #GMC_ERROR_INPUT. `term` may point to
 * one of the operands. */
GMC_API gmc_status gmc_term_apply(gmc_symbolic *builder, gmc_term_op op, const gmc_term *operands,
                                  size_t count, gmc_term *term);

/** Admits only the states that meet `condition`, which mentions no input and no next value. */
GMC_API gmc_status gmc_symbolic_add_domain(gmc_symbolic *builder, gmc_term condition);

/** The initial states are those that meet every condition given here. */
GMC_API gmc_status gmc_symbolic_add_initial(gmc_symbolic *builder, gmc_term condition);

/** Makes the letter `name` true at the states that meet `condition`. A Boolean variable that is not
 * an input is a letter already, unless one of its name is given here. */
GMC_API gmc_status gmc_symbolic_add_letter(gmc_symbolic *builder, const char *name,
                                           gmc_term condition);

/** Makes every step of `relation` meet `condition`, a term over current values, inputs and next
 * values. A relation exists from its first mention. */
GMC_API gmc_status gmc_symbolic_add_constraint(gmc_symbolic *builder, const char *relation,
                                               gmc_term condition);

/** Gives `relation` one way to step: `condition` holds, and every state variable but those in
 * `changed` keeps its value. A step of a relation with alternatives takes one of them, and meets
 * all of its constraints too. */
GMC_API gmc_status gmc_symbolic_add_alternative(gmc_symbolic *builder, const char *relation,
                                                gmc_term condition, const gmc_term *changed,
                                                size_t count);

/** Makes `relation` the equivalence of the states that agree on the `observed` variables: what an
 * agent cannot tell apart. This is much faster than the same relation as a constraint. */
GMC_API gmc_status gmc_symbolic_add_observer(gmc_symbolic *builder, const char *relation,
                                             const gmc_term *observed, size_t count);

/** For CTL and LTL, a path is fair only if `condition` holds infinitely often. It may mention
 * inputs. */
GMC_API gmc_status gmc_symbolic_add_justice(gmc_symbolic *builder, gmc_term condition);

/** A path is fair only if `response` holds infinitely often or `request` does not. */
GMC_API gmc_status gmc_symbolic_add_compassion(gmc_symbolic *builder, gmc_term request,
                                               gmc_term response);

/** Makes the model's states those that its initial states reach, as in SMV. */
GMC_API gmc_status gmc_symbolic_keep_reachable(gmc_symbolic *builder);

/** Gives the model; the builder takes no more. No state, or no initial state, is an error. */
GMC_API gmc_status gmc_symbolic_finish(gmc_symbolic *builder, gmc_model **model);

/** A listed model with the states, letters and relations of a symbolic one; a state's name is its
 * assignment. More than 1,000,000 states or 20,000,000 pairs give #GMC_ERROR_LIMIT. */
GMC_API gmc_status gmc_model_enumerate(gmc_model *model, gmc_model **listed);

#ifdef __cplusplus
}
#endif
#endif
