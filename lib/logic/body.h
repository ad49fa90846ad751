/* The body of a rule: a neat expression with holes for the arguments. */
#ifndef GMC_LOGIC_BODY_H
#define GMC_LOGIC_BODY_H

#include "logic/logic.h"

typedef enum term_form {
    TERM_CONSTANT,
    TERM_SLOT,      /* the value of a parameter, or a variable that the body binds */
    TERM_BOUND,     /* the same, where a binder names it */
    TERM_FRESH,     /* its operand, with a new variable `name` in the next slot */
    TERM_NODE,      /* an expression of `kind` */
    TERM_SPLICE,    /* the same, with the members of groups as operands */
    TERM_CALL,      /* of the rule `name` in whichever logic is in use */
    TERM_OTHERS,    /* likewise */
    TERM_SUM,       /* of two numbers, or with `is_minus` their difference */
    TERM_ITERATE,   /* a count, a start, and a step with the value so far in the next slot */
    TERM_FREE_NAME, /* a letter or relation of `kind`, once its place has decided */
} term_form;

typedef struct term {
    term_form form;
    int kind;
    gmc_sort sort;
    bool is_undecided; /* a free name, or the complement of one */
    uint32_t offset;
    uint32_t slot;
    expr *constant;
    const char *name;
    bool is_quoted, is_minus;
    VEC(struct term *) operands;
} term;

typedef struct local {
    const char *name;
    gmc_sort sort;
    bool is_variable;
} local;

typedef struct body_reader {
    cursor in;
    pool *memory;
    const gmc_logic *logic; /* NULL outside a table, where names are free */
    const char *own_name;   /* of the rule being read, or NULL */
    VEC(local) locals;      /* by slot */
    size_t depth, size;
    bool is_costly; /* has a call or an iteration */
} body_reader;

/* A reader whose slots are the parameters of `d`. */
body_reader body_reader_for(gmc_logic *logic, const definition *d, cursor in);
term *body_read(body_reader *r);
term *body_read_sort(body_reader *r, gmc_sort sort);
/* Returns `t`, and raises unless it can be of that sort. */
term *body_as_sort(body_reader *r, term *t, gmc_sort sort);

/* For draft.c, which reads general pages. */

term *body_new_term(body_reader *r, term_form form, int kind, const table_token *at);
void body_add_operand(body_reader *r, term *t, term *operand);
void body_descend(body_reader *r);
/* Reads a local, declared or free name; `arity` is that which its place needs of a relation. */
term *body_read_name(body_reader *r, uint32_t arity);
/* Reads `(x) { arc, ... }`. */
void draft_read(body_reader *r, term *page);

#endif
