/* What the lexer and the grammar share. */
#ifndef GMC_FORMATS_SMV_PARSER_H
#define GMC_FORMATS_SMV_PARSER_H

#include "formats/smv/syntax.h"

typedef struct smv_parser {
    pool *memory;
    const source *text;
    names *words;
    const char *cursor;
    int first_token; /* says what is parsed; 0 once it has been given */
    syntax *module;  /* the one that items are added to */
    variable_role role;
    syntax *result;
} smv_parser;

union SMV_STYPE;

int smv_lex(union SMV_STYPE *value, span *where, smv_parser *p);

/* Up to three children; NULL ends them. */
syntax *syntax_new(smv_parser *p, int kind, span where, syntax *a, syntax *b, syntax *c);
/* Both return `node`. */
syntax *syntax_add(syntax *node, syntax *child);
syntax *syntax_numbered(syntax *node, int64_t number);
/* Gives the children of `list` a parent of another kind. */
syntax *syntax_retag(syntax *list, int kind, span where);
/* Keeps a run of one associative operator flat, so that its length is no depth. */
syntax *syntax_chain(smv_parser *p, int kind, span where, syntax *left, syntax *right);
syntax *syntax_call(smv_parser *p, int kind, span where, syntax *arguments);

[[noreturn]] void syntax_refuse(smv_parser *p, span where, const char *what);

#endif
