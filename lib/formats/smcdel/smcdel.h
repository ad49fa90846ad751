/* A knowledge structure: a symbolic model of Boolean variables, with a law and observers, and the
 * formulas about it. Equal formulas are one form, so a repeated announcement is converted once. */
#ifndef GMC_FORMATS_SMCDEL_H
#define GMC_FORMATS_SMCDEL_H

#include "formats/smcdel/lexer.h"
#include "model/symbolic/symbolic.h"

typedef enum connective {
    FORM_TOP,
    FORM_BOT,
    FORM_VARIABLE,
    FORM_NOT,
    FORM_AND,
    FORM_OR,
    FORM_XOR,
    FORM_IMPLIES,
    FORM_IFF,
    FORM_FORALL,
    FORM_EXISTS,
    FORM_KNOWS,
    FORM_KNOWS_WHETHER,
    FORM_COMMON,
    FORM_DISTRIBUTED,
    FORM_ANNOUNCE,
    FORM_ANNOUNCED,
    FORM_ANNOUNCE_WHETHER,
    CONNECTIVE_COUNT
} connective;

/* Interned: equal lists are one pointer. */
typedef struct index_list {
    uint32_t count;
    uint32_t at[];
} index_list;

typedef struct form {
    connective kind;
    bool is_boolean;
    /* Under a quantifier it speaks of knowledge, so of assignments that the law may exclude. */
    bool leaves_states;
    const index_list *list; /* variables, or agents; NULL for a public announcement */
    const struct form *first, *second;
    size_t start, end; /* where a quantifier or an announcement was first read */
} form;

typedef struct structure {
    symbolic *s;
    names lists, form_keys;
    VEC(form *) forms;
    const form *law; /* NULL while it is being read */
} structure;

/* forms.c */

const index_list *list_of(structure *k, const uint32_t *indices, size_t count);
form *form_of(structure *k, connective kind, const index_list *list, const form *first,
              const form *second);
/* AND, OR or XOR of one or more forms, as a balanced tree. */
const form *form_fold(structure *k, connective kind, const form *const *parts, size_t count);
const form *form_one_of(structure *k, const form *const *parts, size_t count);

static inline bool is_quantifier(const form *f) {
    return f->kind == FORM_FORALL || f->kind == FORM_EXISTS;
}

static inline bool is_announcement(const form *f) {
    return f->kind >= FORM_ANNOUNCE;
}

/* parser.c */

typedef struct smcdel_parser {
    structure *k;
    smcdel_lexer in;
    size_t depth;
    index_vec indices;
} smcdel_parser;

const form *parse_form(smcdel_parser *p);
/* One or more declared variables, apart by commas. */
const index_list *parse_variables(smcdel_parser *p);

/* terms.c */

/* A term that is true at the assignments where `f` is. */
term *form_term(structure *k, const form *f);
/* The assignments that meet the law, by BDDs whatever the options say. */
gmc_set *lawful_states(structure *k);

/* queries.c */

typedef struct query_writer query_writer;

/* For the forms that were read from `text`. It lasts as long as the running call. */
query_writer *query_writer_new(structure *k, const source *text);
/* The model owns the formula. */
gmc_formula *query_formula(query_writer *w, const form *f);

#endif
