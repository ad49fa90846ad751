/* A logic's notations, indexed by the symbols that start them. */
#ifndef GMC_LOGIC_GRAMMAR_H
#define GMC_LOGIC_GRAMMAR_H

#include "base/names.h"
#include "logic/rule.h"

enum { MAX_PRECEDENCE = 10000, DEFAULT_PRECEDENCE = -1, PARSED_SORTS = GMC_SORT_RELATION + 1 };

typedef struct symbol {
    const char *text;
    uint32_t size;
    bool is_word, ends_in_word;
    bool takes_operand; /* a pattern has a hole after it, and it is not that of an infix */
    int constant;       /* the kind of the relation that it names, or 0 */
    struct notation *starts[PARSED_SORTS];
    struct notation *continues[PARSED_SORTS]; /* after an operand of that sort */
    struct symbol *shorter;                   /* the next with the same first byte */
} symbol;

typedef struct pattern_item {
    const symbol *symbol;    /* NULL for a hole */
    gmc_parameter_kind kind; /* of a hole */
} pattern_item;

typedef struct notation {
    const rule *rule;
    const char *pattern; /* NULL for name(arg, ...) */
    int precedence;
    bool groups_right;
    const source *source;
    size_t offset;

    pattern_item *items;
    uint32_t count;
    uint32_t rank;         /* of two readings that are equally long, the higher one wins */
    bool is_open_left;     /* starts with a hole of its own sort */
    struct notation *next; /* the rival with the next lower rank */
} notation;

typedef struct grammar {
    pool *memory;
    names spellings;
    VEC(symbol *) symbols;      /* in the order of `spellings` */
    symbol *by_first_byte[256]; /* those that are not words, longest first */
    /* Those that start with a hole of another sort, like the test `_ ?`. */
    notation *unannounced[PARSED_SORTS];
    const symbol *open, *close, *comma, *open_brace, *close_brace;
    bool has_numbers; /* in a pattern, where digits could also be a name */
    names shapes;
    VEC(notation *) by_shape;
} grammar;

void grammar_init(grammar *g, pool *memory);
/* Gives `r` the pattern, precedence, grouping and position of `wanted`. */
void grammar_add(grammar *g, rule *r, const notation *wanted);
/* Gives `r` its last notation, name(arg, ...). */
void grammar_add_call(grammar *g, rule *r);

static inline const symbol *grammar_find(const grammar *g, const char *text, size_t size) {
    uint32_t index = names_find(&g->spellings, text, size);
    return index == NO_INDEX ? NULL : g->symbols.at[index];
}

/* Whether `name`, written bare where a `sort` is expected, would be read as something else. */
bool grammar_needs_quotes(const grammar *g, const char *name, gmc_sort sort);
/* The length of the identifier or number at `text`, or 0. */
size_t word_size(const char *text);

static inline bool is_term_hole(const pattern_item *item) {
    return !item->symbol && item->kind <= GMC_PARAMETER_RELATION;
}

static inline gmc_sort hole_sort(const pattern_item *item) {
    return item->kind == GMC_PARAMETER_FORMULA ? GMC_SORT_SET : GMC_SORT_RELATION;
}

/* The least precedence of the operators that the hole at `index` takes in. */
static inline int hole_level(const notation *n, uint32_t index) {
    if (index == n->count - 1)
        return n->precedence + !n->groups_right;
    return index == 0 ? n->precedence : 0;
}

#endif
