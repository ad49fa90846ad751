/* A symbolic model, and its builder: a reader calls symbolic_new(), declares and constrains, and
 * calls symbolic_finish(). Terms, letters and subrelations can be added afterwards too. */
#ifndef GMC_MODEL_SYMBOLIC_H
#define GMC_MODEL_SYMBOLIC_H

#include "base/source.h"
#include "model/set.h"
#include "model/symbolic/meter.h"
#include "model/symbolic/term.h"

constexpr int MAX_MODEL_BITS = 200'000;

typedef struct variable {
    const char *name;
    gmc_variable_role role;
    term *value;
    term *type; /* the set of its values; NULL for a Boolean or a word */
    uint32_t first_bit, bit_count;
    wire is_valid; /* its bits are the code of a value */
} variable;

typedef struct alternative {
    wire condition;
    index_vec changed;  /* variables */
    uint32_t free_from; /* so may those from this one on, which a derived model added */
} alternative;

typedef struct symbolic_relation {
    wire_vec constraints;
    VEC(alternative) alternatives;
    index_vec observed;  /* variables, if the model says is_classes */
    bool is_subrelation; /* the steps of the other relations that meet the constraints */
} symbolic_relation;

/* Justice has no `request`. */
typedef struct fairness {
    term *request, *response;
} fairness;

/* The constraints that a variable's assignments make, or WIRE_TRUE. */
typedef struct assigned {
    wire always, step;
} assigned;

struct symbolic {
    gmc_context *ctx;
    gmc_model *model;
    pool *memory;
    circuit *gates; /* shared with `base` */
    symbolic *base; /* what this was derived from, or NULL */
    struct term_store *terms;

    /* Where errors point. A reader sets these as it goes, and clears `source` when it is done. */
    const source *source;
    size_t offset;

    names variable_names;
    VEC(variable) variables;
    index_vec owners; /* the variable of each bit */
    index_vec kin;    /* a union-find forest of the variables that meet in arithmetic or copies */

    wire_vec domain, initial, letters;
    VEC(symbolic_relation) relations;
    VEC(fairness) fairness;
    bool keeps_reachable; /* the states are those that the initial ones reach */
    bool is_finished;

    /* One for each variable, if assignments are all the constraints; or else NULL. They are
     * defined, within their types and not circular, so every state has a successor, and a variable
     * affects only those whose assignments mention it. */
    const assigned *assignments;
    /* The term of a name that depends on inputs or next values, and so is true of steps; or NULL.
     * It may raise. NULL for most models. */
    term *(*find_step_condition)(gmc_model *model, const char *name);

    /* What lib/bdd has learnt, as plain data that outlives its BDDs. */
    index_vec order; /* the bits from the top */
    struct diagram *reachable;
    work_meter work; /* of this model and of those derived from it */
    struct state_list *states;
    struct race *race; /* a search for `reachable` that no space has taken over */
};

/* An empty model, `s->model`, which the running call owns. */
symbolic *symbolic_new(gmc_context *ctx);

/* A builder that starts with all that the finished `base` has, under the same indices, except its
 * specifications; the terms of `base` are its terms too. Its domain is the states of `base`, whose
 * variable order and reachable set are reused. Change `fairness`, `initial` and `keeps_reachable`
 * freely: they start as copies. */
symbolic *symbolic_derive(gmc_model *base);

/* These declare a variable and give its value; a repeated name raises. The order of `values` does
 * not matter, and repeats are dropped. */
term *symbolic_add_boolean(symbolic *s, const char *name, gmc_variable_role role);
term *symbolic_add_range(symbolic *s, const char *name, gmc_variable_role role, int64_t low,
                         int64_t high);
term *symbolic_add_enumeration(symbolic *s, const char *name, gmc_variable_role role,
                               term *const *values, size_t count);
term *symbolic_add_word(symbolic *s, const char *name, gmc_variable_role role, uint32_t width,
                        bool is_signed);

static inline const variable *symbolic_last_variable(const symbolic *s) {
    return &vec_last(&s->variables);
}

static inline const variable *symbolic_owner(const symbolic *s, uint32_t bit) {
    return &s->variables.at[s->owners.at[bit]];
}

/* The wire of a bit's current value. */
wire symbolic_leaf(symbolic *s, uint32_t bit);

/* The variable that stands for all the kin of this one. */
uint32_t symbolic_kin(symbolic *s, uint32_t index);

/* Conjoined. They take no inputs and no next values. The first initial one sets has_initial. */
void symbolic_add_domain(symbolic *s, term *condition);
void symbolic_add_initial(symbolic *s, term *condition);
/* Gives the letter's index; a repeated name raises. */
uint32_t symbolic_add_letter(symbolic *s, const char *name, term *condition);

/* The index of the relation, which is added if it is new: at first it relates all states. */
uint32_t symbolic_relation_named(symbolic *s, const char *name);
/* Give constraints as they come. Disjunctions, frame conditions such as next(x) = x, and inputs
 * that select which part moves are found from their structure. An assignment is best given as
 * IN(NEXT(x), value), with IF(running, value, x) for the value in a process. */
void symbolic_add_constraint(symbolic *s, uint32_t relation, term *condition);
/* `changed` and `observed` are indices of variables, which count from 0 as they are declared. */
void symbolic_add_alternative(symbolic *s, uint32_t relation, term *condition,
                              const uint32_t *changed, size_t count);
uint32_t symbolic_add_observer(symbolic *s, const char *name, const uint32_t *observed,
                               size_t count);

/* The bits that some of these observers see, parameters included, as a bit set. */
uint64_t *symbolic_observed_bits(const symbolic *s, const uint32_t *relations, size_t count,
                                 pool *p);

/* A relation that `any` does not list: the steps of `any`, observers aside, that can be taken so
 * that `condition` holds. That may mention inputs and next values, so a fairness constraint on
 * inputs becomes one of these, and one on states a letter. A repeated name raises. */
uint32_t symbolic_add_subrelation(symbolic *s, const char *name, term *condition);
/* A letter that users do not see, as they see no subrelation. */
uint32_t symbolic_add_hidden_letter(symbolic *s, const char *name, term *condition);
/* Only stored. `request` is NULL for justice. */
void symbolic_add_fairness(symbolic *s, term *request, term *response);

/* The result of `find_step_condition`, for any kind of model. */
term *model_step_condition(gmc_model *model, const char *name);

/* Gives `s->model`. It makes no letters of variables, and does not look for an empty model. */
gmc_model *symbolic_finish(symbolic *s);

/* Whether values within the variables' types, current and next, make `condition` true; the domain
 * constraints are not assumed. If so, `witness`, unless NULL, gets such values of the variables
 * that it mentions, as in `x = 3, next(y) = idle`. A small SAT solver answers, with no BDDs. */
bool symbolic_is_satisfiable(symbolic *s, term *condition, buffer *witness);
/* Whether `value`, or every member of it, is in the type of the variable. */
term *symbolic_fits(symbolic *s, const variable *v, term *value);

/* A set of this model, or of one that it was derived from, as a Boolean term. */
term *symbolic_set_term(symbolic *s, const gmc_set *set);

#endif
