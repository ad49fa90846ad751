/* What an explanation talks about: parts of the neat expression as the rules gave it, each in its
 * surroundings and with the subformula whose rule it belongs to. All of it lasts as long as the
 * explanation. */
#ifndef GMC_EXPLORE_TOPIC_H
#define GMC_EXPLORE_TOPIC_H

#include "explore/world.h"

/* The `number` of a page, book or follow-page that stands for part of a relation's meaning. */
enum { DERIVED = 2 };

/* A subformula, or a relation in the formula, with what it converts to. */
typedef struct site {
    const struct formula_node *node;
    expr *e;
    const char *text;
} site;

typedef struct topic topic;

/* The binders, `within`s and `let`s around an expression, innermost first. */
typedef struct setting {
    const struct setting *outer;
    expr *scope;     /* as lowering has it */
    expr *name;      /* a variable, a letter of a `let`, or NULL */
    expr *value;     /* of a variable: closed and lowered */
    topic *source;   /* the variable's fixpoint, the letter's definition, or the E of within(E) */
    uint32_t moment; /* for a path formula: its position on the lasso, plus one */
} setting;

struct topic {
    expr *e;
    const setting *in;
    site *site;
    topic *next; /* with the same expression and setting */
    gmc_set *value;
    topic *inside;      /* the body of a binder, `within` or `let` */
    VEC(topic *) rings; /* a fixpoint's body under each approximation */
    bool is_forced;     /* a fixpoint that is known to need none */
    bool branches[2];   /* it is known that no one path shows it false, or true */
    const char *text;
};

/* A relation that is stepped along whole. */
typedef struct way {
    expr *written;          /* NULL for a move to a node of a general page */
    expr *bound;            /* from world_relation() */
    const uint64_t *inputs; /* that its steps were taken with; NULL if any that fit will do */
} way;

typedef struct subject {
    world w;
    gmc_formula *formula;
    const setting *outermost;
    map parts, topics, points, way_numbers;
    map fair_operands; /* the a of each fair EG a */
    VEC(way) ways;
    bool has_given_sets;
    struct lasso *lasso; /* on which a path formula fails */
} subject;

/* sites.c */

/* Converts every subformula by the rules of `logic`, and gives the site of the whole. */
site *sites_build(subject *s, gmc_logic *logic);
const char *site_text(subject *s, site *at);
/* As rule tables write it, shortened. */
const char *short_expr_text(pool *p, expr *e);

/* The operand of the subformula that converts to `e`, or NULL. It may stand in a test. */
static inline site *site_part(const subject *s, const site *whole, const expr *e) {
    return map_get(&s->parts, whole, e);
}

/* Calls `visit` once on each part of `e`, and on the parts of those for which it returns true. */
void visit_parts(expr *e, bool (*visit)(void *user, expr *part), void *user);

/* topic.c */

void subject_init(subject *s, gmc_model *model, gmc_formula *formula, pool *memory);
/* Starts a call. */
void subject_enter(subject *s);

topic *topic_of(subject *s, expr *e, const setting *in, site *at);

static inline topic *topic_near(subject *s, const topic *t, expr *e) {
    return topic_of(s, e, t->in, t->site);
}

expr *lower_in(subject *s, expr *e, const setting *in);
/* Lowered, and complemented unless `truth`. */
expr *topic_signed(subject *s, topic *t, bool truth);
gmc_set *topic_value(subject *s, topic *t);
bool topic_holds(subject *s, topic *t, uint32_t element);
/* The elements of the submodel, or NULL outside every `within`. */
gmc_set *setting_domain(subject *s, const setting *in);

/* The setting that binds a variable or redefines a letter, or NULL. */
const setting *setting_find(const setting *in, const expr *name);
setting *setting_bind(subject *s, const setting *outer, expr *variable, expr *value);
/* The body of a fixpoint, whose variable has the fixpoint's value, or of a `within` or `let`. */
topic *topic_inside(subject *s, topic *t);
/* The body of `here`, at an element. */
topic *topic_here(subject *s, topic *t, uint32_t element);
/* The body of a fixpoint under the last approximation in which `element` is not yet `truth`.
 * NULL if that is far off: another call goes on from where this one has stopped. */
topic *topic_ring(subject *s, topic *fixpoint, uint32_t element, bool truth);

/* linear.c: whether a path formula holds at its moment. */
bool holds_on_lasso(subject *s, const topic *t);

/* follow.c */

expr *derived(subject *s, int kind, expr *const *operands, size_t count);

static inline bool is_derived(const expr *e) {
    return e->number == DERIVED && e->kind >= GMC_EXPR_PAGE && e->kind <= GMC_EXPR_FOLLOW;
}

/* What the successors in a follow-page are asked. */
expr *follow_target(subject *s, const expr *follow);
/* The follow-page with the top of its relation taken apart, or NULL if that is a single step. */
expr *follow_rewritten(subject *s, const topic *follow);
/* The number of the way. `written` may be NULL. */
uint32_t way_of(subject *s, expr *written, const setting *in);

typedef struct step_name {
    const char *text; /* for the running call */
    bool is_backward;
    bool is_plain; /* there is nothing to tell it from other steps */
} step_name;

/* For the running call; empty if the model has no inputs. */
change_vec way_inputs(subject *s, uint32_t number, uint32_t from, uint32_t to);
step_name way_name(subject *s, uint32_t number, uint32_t from, uint32_t to);

#endif
