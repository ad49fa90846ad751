/* Decision diagrams, through BuDDy. A manager is a BuDDy instance of its own, in a pool.
 *
 * Each result is pushed on the manager's stack of roots and lives until dd_release() pops it, so
 * there are no reference counts to keep. After an error, a manager is fit only to be destroyed. */
#ifndef GMC_BDD_DD_H
#define GMC_BDD_DD_H

#include "base/vec.h"
#include "model/symbolic/meter.h"

typedef int dd;
typedef VEC(dd) dd_vec;
enum { DD_UNKNOWN = -1, DD_FALSE = 0, DD_TRUE = 1 };

typedef struct manager manager;
typedef struct dd_renaming dd_renaming;

/* The variables are 0 to `variable_count` - 1, at first in that order from the top. */
manager *manager_new(pool *p, size_t variable_count);

/* Makes the guards of base/stack.h leave room for BuDDy. Each operation sees to that, but an early
 * call saves them a change of stacks each. */
void dd_reserve_stack(manager *m);

size_t dd_mark(const manager *m);
/* Pops the roots made since `mark`, except `result`, which it returns. */
dd dd_release(manager *m, size_t mark, dd result);
/* Pushes `f`, and returns it. */
dd dd_root(manager *m, dd f);
/* Keeps `f` as long as the manager, and returns it. */
dd dd_keep(manager *m, dd f);

/* A root that lives until it is freed. */
uint32_t dd_slot_new(manager *m, dd f);
dd *dd_slot(manager *m, uint32_t slot);
void dd_slot_free(manager *m, uint32_t slot);

dd dd_variable(manager *m, int variable);
dd dd_not(manager *m, dd f);
dd dd_and(manager *m, dd f, dd g);
dd dd_or(manager *m, dd f, dd g);
dd dd_xor(manager *m, dd f, dd g);
dd dd_iff(manager *m, dd f, dd g);
dd dd_diff(manager *m, dd f, dd g);
dd dd_ite(manager *m, dd f, dd then, dd otherwise);
/* The node on `variable`, which must stand above every variable of `low` and `high`. */
dd dd_node(manager *m, int variable, dd low, dd high);

/* The conjunction of `variables`, in any order, as the quantifiers take it. */
dd dd_cube(manager *m, const int *variables, size_t count);
dd dd_exists(manager *m, dd f, dd cube);
/* The relational product. */
dd dd_and_exists(manager *m, dd f, dd g, dd cube);
/* `f` with the literals of `assignment`, a conjunction, made true. */
dd dd_restrict(manager *m, dd f, dd assignment);

/* Some function that agrees with `f` where `care` holds, and is usually smaller. */
dd dd_simplify(manager *m, dd f, dd care);

/* Lives as long as the manager. */
dd_renaming *dd_renaming_new(manager *m, const int *from, const int *to, size_t count);
dd dd_rename(manager *m, dd f, dd_renaming *renaming);

/* The parts of a node that is not a constant. They live as long as it does. */
int dd_top_variable(manager *m, dd f);
dd dd_low(manager *m, dd f);
dd dd_high(manager *m, dd f);
size_t dd_size(manager *m, dd f);
/* It takes time in proportion to `nodes` at most. */
bool dd_exceeds(manager *m, dd f, size_t nodes);
/* The one with fewer nodes, in time proportional to those of `f`. */
dd dd_smaller(manager *m, dd f, dd g);
/* Appends the variables that `f` depends on, ascending. */
void dd_support(manager *m, dd f, pool *p, index_vec *variables);
/* A variable's position from the top. */
int dd_level(manager *m, int variable);
int dd_variable_at(manager *m, int level);

/* Lets the manager change its order by sifting when the diagrams grow. `blocks` has a number for
 * each variable; neighbours with one number stay as they are. */
void dd_enable_reordering(manager *m, const uint32_t *blocks);
/* It does so only while this is on: then any operation may reorder, and only roots stay valid, not
 * their parts. Gives the previous setting. */
bool dd_allow_reordering(manager *m, bool is_allowed);
/* Says that this many more nodes are meant to stay, and are no sign of a bad order. */
void dd_tolerate(manager *m, size_t nodes);
/* Counts the changes of order. */
uint32_t dd_order_version(const manager *m);
/* The steps of recursion so far: a clock that does not depend on the machine. */
uint64_t dd_work_done(const manager *m);
/* Once dd_work_done() has passed a deadline other than 0, every operation gives DD_UNKNOWN, and
 * accepts it. One that is cut short leaves roots on the stack. */
void dd_set_deadline(manager *m, uint64_t deadline);
/* Sifting cannot be paused. While this is on, a deadline that it would overrun passes at once. */
void dd_keep_deadlines(manager *m, bool keeps);
/* Counts the steps there too, with those of sifting. */
void dd_attach_meter(manager *m, work_meter *meter);
/* Counts work outside the operations, for the meter and as a cancellation point. */
void dd_spend(manager *m, size_t steps);
/* The conjunction under a deadline of its own. */
dd dd_and_before(manager *m, dd f, dd g, uint64_t deadline);

/* For qsort(), of uint64_t: this folder sorts by a key that is packed above its item. */
static inline int compare_keys(const void *a, const void *b) {
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

#endif
