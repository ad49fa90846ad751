/* The grammar of SMV, with NuSMV's precedences. Errors jump out of the parser, and its memory is
 * in a pool, so it needs no destructors. */
%require "3.6"
%define api.prefix {smv_}
%define api.pure full
%define api.token.prefix {TOKEN_}
%define api.location.type {span}
%define parse.error custom
/* So that an error knows exactly what could have come. */
%define lr.type canonical-lr
%locations
%param {smv_parser *p}
%expect 0

%code requires {
#include "formats/smv/parser.h"
}

%initial-action { (void)yynerrs; }

%code {
#include "base/buffer.h"
#include "base/limits.h"

#include <ctype.h>
#include <string.h>

#define YYMALLOC(size) pool_realloc(p->memory, NULL, size)
#define YYFREE(block) pool_realloc(p->memory, block, 0)
/* A level of nesting holds at most this many symbols on the stack. */
#define YYMAXDEPTH (6 * MAX_NESTING)
#define YYLLOC_DEFAULT(whole, parts, count)                                                        \
    ((whole) = (span){(count) ? YYRHSLOC(parts, 1).start : YYRHSLOC(parts, 0).end,                 \
                      YYRHSLOC(parts, count).end})

#define LEAF(kind, where, number) syntax_numbered(NODE1(kind, where, NULL), number)
#define NODE1(kind, where, a) syntax_new(p, kind, where, a, NULL, NULL)
#define NODE2(kind, where, a, b) syntax_new(p, kind, where, a, b, NULL)
#define NODE3(kind, where, a, b, c) syntax_new(p, kind, where, a, b, c)
#define TEMPORAL(operator, where, a, b, c)                                                         \
    syntax_numbered(NODE3(SYN_TEMPORAL, where, a, b, c), operator)
#define ITEM(node) syntax_add(p->module, node)

static void smv_error(const span *where, smv_parser *p, const char *message);
}

%union {
    syntax *node;
    int64_t number;
}

%token END 0 "the end of the text"
%token START_FILE START_EXPRESSION
%token MODULE "MODULE" DEFINE "DEFINE" CONSTANTS "CONSTANTS" ISA "ISA" ASSIGN "ASSIGN"
%token COMPASSION "COMPASSION" COMPUTE "COMPUTE" NAMED "NAME" CONTEXT "IN"
%token PROCESS "'process'" ARRAY "'array'" ELEMENTS "'of'" BOOLEAN "'boolean'" WORD "'word'"
%token CASE "'case'" ESAC "'esac'" INIT "'init'" NEXT "'next'" SELF "'self'" BU "'BU'"
%token IMPLIES "'->'" IFF "'<->'" IN "'in'" UNION "'union'" CONCATENATE "'::'"
%token BECOMES "':='" DOTS "'..'" INFINITY "'+oo'" WORD_CONSTANT "a word constant"
%token <number> VAR "VAR" CONSTRAINT "a constraint" SPEC "a specification" EXTREME "MIN or MAX"
%token <number> NAME "a name" NUMBER "a number" TRUTH "TRUE or FALSE" SIGN FUNCTION
%token <number> PREFIX BOUNDED TIMED QUANTIFIER UNTIL "'U'" INFIX
%token <number> XOR COMPARISON SHIFT PRODUCT

%type <node> name path declared member parameters names constant constants type bounds module_type
%type <node> value values context formula formulas branching unary temporal interval range
%type <node> comparison set arithmetic primary integer cases

%right IMPLIES
%left IFF
%right '?' ':'
%left '|' XOR
%left '&'
%left UNTIL INFIX
%left COMPARISON
%left IN
%left UNION
%left SHIFT
%left '+' '-'
%left PRODUCT
%left CONCATENATE
%precedence '!'

%%

start
    : START_FILE { p->result = NODE1(SYN_LIST, @1, NULL); } modules
    | START_EXPRESSION formula context { p->result = NODE2(SYN_INVARSPEC, @2, $2, $3); }
    ;

modules: module | modules module ;

module
    : MODULE name parameters
      { syntax_add(p->result, p->module = NODE2(SYN_MODULE, @2, $2, $3)); }
      sections
    ;

parameters
    : %empty        { $$ = NODE1(SYN_LIST, @$, NULL); }
    | '(' ')'       { $$ = NODE1(SYN_LIST, @$, NULL); }
    | '(' names ')' { $$ = $2; }
    ;

names
    : name           { $$ = NODE1(SYN_LIST, @$, $1); }
    | names ',' name { $$ = syntax_add($1, $3); }
    ;

sections: %empty | sections section ;

section
    : VAR { p->role = $1; } variables
    | DEFINE defines
    | ASSIGN assignments
    | CONSTANTS ';'
    | CONSTANTS constants ';' { ITEM(syntax_retag($2, SYN_CONSTANTS, @$)); }
    | ISA name                { ITEM(NODE1(SYN_ISA, @$, $2)); }
    | CONSTRAINT formula stop { ITEM(NODE1($1, @$, $2)); }
    | COMPASSION '(' formula ',' formula ')' stop { ITEM(NODE2(SYN_COMPASSION, @$, $3, $5)); }
    | SPEC label formula context stop             { ITEM(NODE2($1, @3, $3, $4)); }
    | COMPUTE label EXTREME '[' formula ',' formula ']' context stop {
          span where = {@3.start, @8.end};
          ITEM(syntax_numbered(NODE2(SYN_COMPUTE, where, NODE2(SYN_LIST, where, $5, $7), $9), $3));
      }
    ;

stop: %empty | ';' ;
label: %empty | NAMED path BECOMES ;
context: %empty { $$ = NULL; } | CONTEXT path { $$ = $2; } ;

variables
    : %empty
    | variables declared ':' type ';'
      { ITEM(syntax_numbered(NODE2(SYN_VARIABLE, @2, $2, $4), p->role)); }
    ;

defines
    : %empty
    | defines declared BECOMES value ';' { ITEM(NODE2(SYN_DEFINE, @2, $2, $4)); }
    ;

value: formula | '[' values ']' { $$ = syntax_retag($2, SYN_ARRAY, @$); } ;

values
    : value            { $$ = NODE1(SYN_LIST, @$, $1); }
    | values ',' value { $$ = syntax_add($1, $3); }
    ;

assignments: %empty | assignments assignment ;

assignment
    : path BECOMES formula ';'              { ITEM(NODE2(SYN_ASSIGN, @$, $1, $3)); }
    | INIT '(' path ')' BECOMES formula ';' { ITEM(NODE2(SYN_ASSIGN_INIT, @$, $3, $6)); }
    | NEXT '(' path ')' BECOMES formula ';' { ITEM(NODE2(SYN_ASSIGN_NEXT, @$, $3, $6)); }
    ;

name: NAME { $$ = LEAF(SYN_NAME, @$, $1); } ;
member: name | NUMBER { $$ = LEAF(SYN_NUMBER, @$, $1); } ;

integer
    : NUMBER     { $$ = LEAF(SYN_NUMBER, @$, $1); }
    | '+' NUMBER { $$ = LEAF(SYN_NUMBER, @$, $2); }
    | '-' NUMBER { $$ = LEAF(SYN_NUMBER, @$, -$2); }
    ;

declared
    : name
    | declared '.' member      { $$ = NODE2(SYN_MEMBER, @$, $1, $3); }
    | declared '[' integer ']' { $$ = NODE2(SYN_INDEX, @$, $1, $3); }
    ;

path
    : name
    | SELF                 { $$ = LEAF(SYN_SELF, @$, 0); }
    | path '.' member      { $$ = NODE2(SYN_MEMBER, @$, $1, $3); }
    | path '[' formula ']' { $$ = NODE2(SYN_INDEX, @$, $1, $3); }
    ;

type
    : BOOLEAN                   { $$ = LEAF(SYN_BOOLEAN_TYPE, @$, 0); }
    | WORD '[' formula ']'      { $$ = NODE1(SYN_WORD_TYPE, @$, $3); }
    | SIGN WORD '[' formula ']'
      { $$ = syntax_numbered(NODE1(SYN_WORD_TYPE, @$, $4), $1 == SYN_SIGNED); }
    | bounds
    | '{' constants '}'          { $$ = syntax_retag($2, SYN_SET, @$); }
    | ARRAY bounds ELEMENTS type { $$ = NODE2(SYN_ARRAY_TYPE, @$, $2, $4); }
    | ARRAY WORD                 { syntax_refuse(p, @$, "an array indexed by words"); $$ = NULL; }
    | module_type
    | PROCESS module_type        { $$ = syntax_numbered($2, 1); }
    ;

bounds: arithmetic DOTS arithmetic { $$ = NODE2(SYN_RANGE, @$, $1, $3); } ;

module_type
    : name                  { $$ = NODE1(SYN_MODULE_TYPE, @$, $1); }
    | name '(' ')'          { $$ = NODE1(SYN_MODULE_TYPE, @$, $1); }
    | name '(' formulas ')' { $$ = NODE1(SYN_MODULE_TYPE, @$, $1); $1->next = $3->first; }
    ;

constants
    : constant               { $$ = NODE1(SYN_LIST, @$, $1); }
    | constants ',' constant { $$ = syntax_add($1, $3); }
    ;

constant: name | integer | TRUTH { $$ = LEAF(SYN_BOOLEAN, @$, $1); } ;

formulas
    : formula              { $$ = NODE1(SYN_LIST, @$, $1); }
    | formulas ',' formula { $$ = syntax_add($1, $3); }
    ;

formula
    : unary
    | formula IMPLIES formula         { $$ = NODE2(SYN_IMPLIES, @$, $1, $3); }
    | formula IFF formula             { $$ = NODE2(SYN_IFF, @$, $1, $3); }
    | formula '?' formula ':' formula { $$ = NODE3(SYN_IF, @$, $1, $3, $5); }
    | formula '|' formula             { $$ = syntax_chain(p, SYN_OR, @$, $1, $3); }
    | formula XOR formula             { $$ = NODE2($2, @$, $1, $3); }
    | formula '&' formula             { $$ = syntax_chain(p, SYN_AND, @$, $1, $3); }
    | formula UNTIL interval unary    { $$ = TEMPORAL($2, @$, $1, $4, $3); }
    | formula INFIX interval unary    { $$ = TEMPORAL($2, @$, $1, $4, $3); }
    ;

/* Between the brackets of E[ U ], where U is no operator. */
branching
    : unary
    | branching IMPLIES branching { $$ = NODE2(SYN_IMPLIES, @$, $1, $3); }
    | branching IFF branching     { $$ = NODE2(SYN_IFF, @$, $1, $3); }
    | branching '|' branching     { $$ = syntax_chain(p, SYN_OR, @$, $1, $3); }
    | branching XOR branching     { $$ = NODE2($2, @$, $1, $3); }
    | branching '&' branching     { $$ = syntax_chain(p, SYN_AND, @$, $1, $3); }
    ;

unary: comparison | temporal ;

temporal
    : PREFIX unary         { $$ = TEMPORAL($1, @$, $2, NULL, NULL); }
    | TIMED interval unary { $$ = TEMPORAL($1, @$, $3, $2, NULL); }
    | BOUNDED range unary  { $$ = TEMPORAL($1, @$, $3, $2, NULL); }
    | QUANTIFIER '[' branching UNTIL branching ']'    { $$ = TEMPORAL($1, @$, $3, $5, NULL); }
    | QUANTIFIER '[' branching BU range branching ']' { $$ = TEMPORAL($1, @$, $3, $6, $5); }
    | '!' temporal         { $$ = NODE1(SYN_NOT, @$, $2); }
    ;

interval
    : %empty                       { $$ = NULL; }
    | '[' formula ',' formula ']'  { $$ = NODE2(SYN_RANGE, @$, $2, $4); }
    | '[' formula ',' INFINITY ')' { $$ = NODE1(SYN_RANGE, @$, $2); }
    ;

range: integer DOTS integer { $$ = NODE2(SYN_RANGE, @$, $1, $3); } ;

comparison
    : set
    | comparison COMPARISON comparison { $$ = NODE2($2, @$, $1, $3); }
    | comparison IN comparison         { $$ = NODE2(SYN_IN, @$, $1, $3); }
    | comparison UNION comparison      { $$ = syntax_chain(p, SYN_SET, @$, $1, $3); }
    ;

set: arithmetic | bounds | '{' formulas '}' { $$ = syntax_retag($2, SYN_SET, @$); } ;

arithmetic
    : primary
    | arithmetic SHIFT arithmetic       { $$ = NODE2($2, @$, $1, $3); }
    | arithmetic '+' arithmetic         { $$ = NODE2(SYN_ADD, @$, $1, $3); }
    | arithmetic '-' arithmetic         { $$ = NODE2(SYN_SUBTRACT, @$, $1, $3); }
    | arithmetic PRODUCT arithmetic     { $$ = NODE2($2, @$, $1, $3); }
    | arithmetic CONCATENATE arithmetic { $$ = NODE2(SYN_CONCATENATE, @$, $1, $3); }
    | '!' arithmetic                    { $$ = NODE1(SYN_NOT, @$, $2); }
    | '-' arithmetic %prec '!'          { $$ = NODE1(SYN_NEGATE, @$, $2); }
    ;

primary
    : name
    | SELF                    { $$ = LEAF(SYN_SELF, @$, 0); }
    | TRUTH                   { $$ = LEAF(SYN_BOOLEAN, @$, $1); }
    | NUMBER                  { $$ = LEAF(SYN_NUMBER, @$, $1); }
    | '+' NUMBER              { $$ = LEAF(SYN_NUMBER, @$, $2); }
    | WORD_CONSTANT           { $$ = LEAF(SYN_WORD, @$, @1.start); }
    | '(' formula ')'         { $$ = $2; $$->is_parenthesised = true; }
    | primary '.' member      { $$ = NODE2(SYN_MEMBER, @$, $1, $3); }
    | primary '[' formula ']' { $$ = NODE2(SYN_INDEX, @$, $1, $3); }
    | primary '[' formula ':' formula ']' { $$ = NODE3(SYN_BITS, @$, $1, $3, $5); }
    | NEXT '(' formula ')'      { $$ = NODE1(SYN_NEXT, @$, $3); }
    | FUNCTION '(' formulas ')' { $$ = syntax_call(p, $1, @$, $3); }
    | SIGN '(' formulas ')'     { $$ = syntax_call(p, $1, @$, $3); }
    | CASE cases ESAC           { $$ = syntax_retag($2, SYN_CASE, @$); }
    ;

cases
    : formula ':' formula ';'       { $$ = NODE2(SYN_LIST, @$, $1, $3); }
    | cases formula ':' formula ';' { $$ = syntax_add(syntax_add($1, $2), $4); }
    ;

%%

/* Only a full stack comes here. */
static void smv_error(const span *where, smv_parser *p, const char *message) {
    (void)message;
    raise_at(p->memory->ctx, GMC_ERROR_LIMIT, p->text, where->start,
             "expressions may be nested %d deep", MAX_NESTING);
}

static bool is_among(yysymbol_kind_t token, const yysymbol_kind_t *tokens, int count) {
    for (int i = 0; i < count; i++)
        if (tokens[i] == token)
            return true;
    return false;
}

/* Operators could follow almost anywhere, so a long list names only what would close something. */
static void list_expected(buffer *out, const yysymbol_kind_t *tokens, int count) {
    if (is_among(YYSYMBOL_BOOLEAN, tokens, count))
        buffer_put(out, "; expected a type");
    else if (is_among(YYSYMBOL_CASE, tokens, count))
        buffer_put(out, is_among(YYSYMBOL_ESAC, tokens, count) ? "; expected a condition or 'esac'"
                                                               : "; expected an expression");
    else
        for (int i = 0, named = 0; i < count; i++) {
            const char *name = yysymbol_name(tokens[i]);
            if (count <= 4 || (name[0] == '\'' && strchr(",:;)]}", name[1]) && name[2] == '\''))
                buffer_format(out, "%s%s", named++ ? " or " : "; expected ", name);
        }
}

static int yyreport_syntax_error(const yypcontext_t *state, smv_parser *p) {
    yysymbol_kind_t expected[YYNTOKENS];
    int count = yypcontext_expected_tokens(state, expected, YYNTOKENS);
    span where = *yypcontext_location(state);
    const char *found = p->text->text + where.start;
    buffer message = {.memory = p->memory};
    if (where.start == where.end)
        buffer_put(&message, "the text ends too early");
    else
        buffer_format(&message, "unexpected '%.*s'", (int)(where.end - where.start), found);
    if (isalpha((unsigned char)*found) && is_among(YYSYMBOL_NAME, expected, count))
        buffer_put(&message, ", which is a reserved word");
    list_expected(&message, expected, count);
    raise_at(p->memory->ctx, GMC_ERROR_INPUT, p->text, where.start, "%s", buffer_string(&message));
}
