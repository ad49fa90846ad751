/* The syntax tree of an SMV file, and the parser that makes it. */
#ifndef GMC_FORMATS_SMV_SYNTAX_H
#define GMC_FORMATS_SMV_SYNTAX_H

#include "base/names.h"
#include "base/source.h"

/* The comments give a node's children, in order. */
typedef enum syntax_kind {
    SYN_NAME, /* `number` is its index in the parser's names */
    SYN_SELF,
    SYN_MEMBER, /* owner, name or number */
    SYN_INDEX,  /* array, index */

    SYN_BOOLEAN,
    SYN_NUMBER,
    SYN_WORD,  /* a word constant, read from its text */
    SYN_RANGE, /* low, high */
    SYN_SET,   /* members */
    SYN_ARRAY, /* elements */
    SYN_CASE,  /* condition, value, condition, value... */
    SYN_IF,
    SYN_NEXT,
    SYN_BITS, /* word, high, low */

    SYN_NOT,
    SYN_AND, /* two or more */
    SYN_OR,  /* two or more */
    SYN_XOR,
    SYN_IFF,
    SYN_IMPLIES,
    SYN_EQUAL,
    SYN_UNEQUAL,
    SYN_LESS,
    SYN_AT_MOST,
    SYN_GREATER,
    SYN_AT_LEAST,
    SYN_IN,
    SYN_NEGATE,
    SYN_ADD,
    SYN_SUBTRACT,
    SYN_MULTIPLY,
    SYN_DIVIDE,
    SYN_MODULO,
    SYN_SHIFT_LEFT,
    SYN_SHIFT_RIGHT,
    SYN_CONCATENATE,

    SYN_ABS,
    SYN_MIN,
    SYN_MAX,
    SYN_COUNT,
    SYN_BOOL,
    SYN_TOINT,
    SYN_WORD1,
    SYN_SIGNED,
    SYN_UNSIGNED,
    SYN_EXTEND,
    SYN_RESIZE,
    SYN_SIZEOF,
    SYN_UWCONST,
    SYN_SWCONST,

    /* Operands, and a SYN_RANGE if it is bounded; a range without an end has one child. `number`
     * is a temporal_operator. */
    SYN_TEMPORAL,

    /* Types are these, SYN_RANGE and SYN_SET. */
    SYN_BOOLEAN_TYPE,
    SYN_WORD_TYPE,   /* width; `number` is 1 if it is signed */
    SYN_ARRAY_TYPE,  /* range, type */
    SYN_MODULE_TYPE, /* name, arguments...; `number` is 1 for a process */

    SYN_LIST,
    SYN_MODULE,    /* name, list of parameters, items... */
    SYN_VARIABLE,  /* name, type; `number` is a variable_role */
    SYN_DEFINE,    /* name, value */
    SYN_CONSTANTS, /* names */
    SYN_ISA,       /* name */
    SYN_ASSIGN,    /* variable, value */
    SYN_ASSIGN_INIT,
    SYN_ASSIGN_NEXT,
    SYN_INIT,
    SYN_INVAR,
    SYN_TRANS,
    SYN_JUSTICE,
    SYN_COMPASSION, /* request, response */
    SYN_CTLSPEC,    /* formula, and perhaps the instance after IN */
    SYN_LTLSPEC,
    SYN_INVARSPEC,
    SYN_COMPUTE /* list of start and goal, and perhaps the instance; `number` is 1 for MAX */
} syntax_kind;

typedef enum temporal_operator {
    CTL_EX,
    CTL_AX,
    CTL_EF,
    CTL_AF,
    CTL_EG,
    CTL_AG,
    CTL_EU,
    CTL_AU,
    LTL_X,
    LTL_F,
    LTL_G,
    LTL_Y,
    LTL_Z,
    LTL_O,
    LTL_H,
    LTL_U,
    LTL_V,
    LTL_S,
    LTL_T
} temporal_operator;

typedef enum variable_role { ROLE_STATE, ROLE_FROZEN, ROLE_INPUT } variable_role;

typedef struct span {
    uint32_t start, end;
} span;

typedef struct syntax {
    struct syntax *first, *last; /* children */
    struct syntax *next;         /* sibling */
    int64_t number;
    span where;
    uint8_t kind;
    bool is_temporal; /* it is or contains a SYN_TEMPORAL */
    bool is_parenthesised;
} syntax;

static inline const syntax *second_of(const syntax *node) {
    return node->first->next;
}

/* The list of the file's modules. Nodes live in `p`; identifiers are added to `words`. */
syntax *smv_parse_file(pool *p, const source *text, names *words);
/* One expression, as a SYN_INVARSPEC. */
syntax *smv_parse_expression(pool *p, const source *text, names *words);

/* The tokens of `where`, which has been parsed, on one line and without comments. */
char *smv_text(pool *memory, const source *text, names *words, span where);

#endif
