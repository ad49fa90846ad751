/* The tokens of SMV. */
#include "base/buffer.h"
#include "base/progress.h"
#include "formats/smv/grammar.h"

#include <stdckdint.h>
#include <string.h>

/*!re2c
    re2c:api:style = free-form;
    re2c:define:YYCTYPE = "unsigned char";
    re2c:define:YYCURSOR = cursor;
    re2c:define:YYMARKER = marker;
    re2c:yyfill:enable = 0;

    blank = [ \t\r\n\f\v]+;
    comment = "--" [^\r\n\x00]*;
    name = [A-Za-z_\x80-\xff] [A-Za-z0-9_$#\x80-\xff-]* | ["] [^"\r\n\x00]* ["];
    word = "0" [us]? [bBoOdDhH] [0-9]* "_" [0-9a-fA-F] [0-9a-fA-F_]*;
    real = [0-9]+ "." [0-9]+ | [0-9]+ ("." [0-9]+)? [eE] [+-]? [0-9]+ | [fF] "'" [0-9]+ "/" [0-9]+;
*/

[[noreturn]] static void complain(smv_parser *p, const char *at, const char *message) {
    raise_at(p->memory->ctx, GMC_ERROR_INPUT, p->text, (size_t)(at - p->text->text), "%s", message);
}

[[noreturn]] static void refuse(smv_parser *p, const char *at, const char *what) {
    syntax_refuse(p, (span){.start = (uint32_t)(at - p->text->text)}, what);
}

static int64_t read_number(smv_parser *p, const char *digits, const char *end) {
    int64_t value = 0;
    for (const char *digit = digits; digit < end; digit++)
        if (ckd_mul(&value, value, 10) || ckd_add(&value, value, *digit - '0'))
            complain(p, digits, "this number does not fit in 64 bits");
    return value;
}

/* Beyond ASCII, a bare name has only what a formula's names may have. */
static uint32_t read_name(smv_parser *p, const char *start, const char *end) {
    for (const char *c = start; *start != '"' && c < end;) {
        size_t size = identifier_size(c);
        if (!size && (unsigned char)*c >= 0x80)
            complain(p, c, "this character is not a letter, an ASCII symbol or a plain space");
        c += size ? size : 1;
    }
    return names_add(p->words, start, (size_t)(end - start));
}

static const char *skip_block_comment(smv_parser *p, const char *start) {
    const char *end = strstr(start + 3, "--/");
    if (!end)
        complain(p, start, "this comment is never closed by '--/'");
    return end + 3;
}

#define GIVE(token) return p->cursor = cursor, (token)
#define GIVE_WITH(token, meaning) return value->number = (meaning), p->cursor = cursor, (token)

static int next_token(smv_parser *p, SMV_STYPE *value, const char **start) {
    const char *cursor = p->cursor, *marker;
    for (;;) {
        const char *at = *start = cursor;
        spend(p->memory->ctx, 1);
        /*!re2c
        blank | comment { continue; }
        "/--"  { cursor = skip_block_comment(p, at); continue; }
        "\x00" { cursor = at; GIVE(TOKEN_END); }

        "MODULE"     { GIVE(TOKEN_MODULE); }
        "VAR"        { GIVE_WITH(TOKEN_VAR, ROLE_STATE); }
        "FROZENVAR"  { GIVE_WITH(TOKEN_VAR, ROLE_FROZEN); }
        "IVAR"       { GIVE_WITH(TOKEN_VAR, ROLE_INPUT); }
        "M"? "DEFINE" { GIVE(TOKEN_DEFINE); }
        "CONSTANTS"  { GIVE(TOKEN_CONSTANTS); }
        "ISA"        { GIVE(TOKEN_ISA); }
        "ASSIGN"     { GIVE(TOKEN_ASSIGN); }
        "INIT"       { GIVE_WITH(TOKEN_CONSTRAINT, SYN_INIT); }
        "INVAR"      { GIVE_WITH(TOKEN_CONSTRAINT, SYN_INVAR); }
        "TRANS"      { GIVE_WITH(TOKEN_CONSTRAINT, SYN_TRANS); }
        "FAIRNESS" | "JUSTICE" { GIVE_WITH(TOKEN_CONSTRAINT, SYN_JUSTICE); }
        "COMPASSION" { GIVE(TOKEN_COMPASSION); }
        "CTL"? "SPEC" { GIVE_WITH(TOKEN_SPEC, SYN_CTLSPEC); }
        "LTLSPEC"    { GIVE_WITH(TOKEN_SPEC, SYN_LTLSPEC); }
        "INVARSPEC"  { GIVE_WITH(TOKEN_SPEC, SYN_INVARSPEC); }
        "COMPUTE"    { GIVE(TOKEN_COMPUTE); }
        "MIN"        { GIVE_WITH(TOKEN_EXTREME, 0); }
        "MAX"        { GIVE_WITH(TOKEN_EXTREME, 1); }
        "NAME"       { GIVE(TOKEN_NAMED); }
        "IN"         { GIVE(TOKEN_CONTEXT); }

        "process"    { GIVE(TOKEN_PROCESS); }
        "array"      { GIVE(TOKEN_ARRAY); }
        "of"         { GIVE(TOKEN_ELEMENTS); }
        "boolean"    { GIVE(TOKEN_BOOLEAN); }
        [wW] "ord"   { GIVE(TOKEN_WORD); }
        "signed"     { GIVE_WITH(TOKEN_SIGN, SYN_SIGNED); }
        "unsigned"   { GIVE_WITH(TOKEN_SIGN, SYN_UNSIGNED); }
        "case"       { GIVE(TOKEN_CASE); }
        "esac"       { GIVE(TOKEN_ESAC); }
        "init"       { GIVE(TOKEN_INIT); }
        "next"       { GIVE(TOKEN_NEXT); }
        "self"       { GIVE(TOKEN_SELF); }
        "TRUE"       { GIVE_WITH(TOKEN_TRUTH, 1); }
        "FALSE"      { GIVE_WITH(TOKEN_TRUTH, 0); }

        "abs"        { GIVE_WITH(TOKEN_FUNCTION, SYN_ABS); }
        "min"        { GIVE_WITH(TOKEN_FUNCTION, SYN_MIN); }
        "max"        { GIVE_WITH(TOKEN_FUNCTION, SYN_MAX); }
        "count"      { GIVE_WITH(TOKEN_FUNCTION, SYN_COUNT); }
        "bool"       { GIVE_WITH(TOKEN_FUNCTION, SYN_BOOL); }
        "toint"      { GIVE_WITH(TOKEN_FUNCTION, SYN_TOINT); }
        "word1"      { GIVE_WITH(TOKEN_FUNCTION, SYN_WORD1); }
        "extend"     { GIVE_WITH(TOKEN_FUNCTION, SYN_EXTEND); }
        "resize"     { GIVE_WITH(TOKEN_FUNCTION, SYN_RESIZE); }
        "sizeof"     { GIVE_WITH(TOKEN_FUNCTION, SYN_SIZEOF); }
        "uwconst"    { GIVE_WITH(TOKEN_FUNCTION, SYN_UWCONST); }
        "swconst"    { GIVE_WITH(TOKEN_FUNCTION, SYN_SWCONST); }

        "EX"         { GIVE_WITH(TOKEN_PREFIX, CTL_EX); }
        "AX"         { GIVE_WITH(TOKEN_PREFIX, CTL_AX); }
        "EF"         { GIVE_WITH(TOKEN_PREFIX, CTL_EF); }
        "AF"         { GIVE_WITH(TOKEN_PREFIX, CTL_AF); }
        "EG"         { GIVE_WITH(TOKEN_PREFIX, CTL_EG); }
        "AG"         { GIVE_WITH(TOKEN_PREFIX, CTL_AG); }
        "EBF"        { GIVE_WITH(TOKEN_BOUNDED, CTL_EF); }
        "ABF"        { GIVE_WITH(TOKEN_BOUNDED, CTL_AF); }
        "EBG"        { GIVE_WITH(TOKEN_BOUNDED, CTL_EG); }
        "ABG"        { GIVE_WITH(TOKEN_BOUNDED, CTL_AG); }
        "E"          { GIVE_WITH(TOKEN_QUANTIFIER, CTL_EU); }
        "A"          { GIVE_WITH(TOKEN_QUANTIFIER, CTL_AU); }
        "BU"         { GIVE(TOKEN_BU); }
        "X"          { GIVE_WITH(TOKEN_PREFIX, LTL_X); }
        "Y"          { GIVE_WITH(TOKEN_PREFIX, LTL_Y); }
        "Z"          { GIVE_WITH(TOKEN_PREFIX, LTL_Z); }
        "F"          { GIVE_WITH(TOKEN_TIMED, LTL_F); }
        "G"          { GIVE_WITH(TOKEN_TIMED, LTL_G); }
        "O"          { GIVE_WITH(TOKEN_TIMED, LTL_O); }
        "H"          { GIVE_WITH(TOKEN_TIMED, LTL_H); }
        "U"          { GIVE_WITH(TOKEN_UNTIL, LTL_U); }
        "V"          { GIVE_WITH(TOKEN_INFIX, LTL_V); }
        "S"          { GIVE_WITH(TOKEN_INFIX, LTL_S); }
        "T"          { GIVE_WITH(TOKEN_INFIX, LTL_T); }
        "+oo"        { GIVE(TOKEN_INFINITY); }

        "->"         { GIVE(TOKEN_IMPLIES); }
        "<->"        { GIVE(TOKEN_IFF); }
        "xor"        { GIVE_WITH(TOKEN_XOR, SYN_XOR); }
        "xnor"       { GIVE_WITH(TOKEN_XOR, SYN_IFF); }
        "="          { GIVE_WITH(TOKEN_COMPARISON, SYN_EQUAL); }
        "!="         { GIVE_WITH(TOKEN_COMPARISON, SYN_UNEQUAL); }
        "<"          { GIVE_WITH(TOKEN_COMPARISON, SYN_LESS); }
        "<="         { GIVE_WITH(TOKEN_COMPARISON, SYN_AT_MOST); }
        ">"          { GIVE_WITH(TOKEN_COMPARISON, SYN_GREATER); }
        ">="         { GIVE_WITH(TOKEN_COMPARISON, SYN_AT_LEAST); }
        "in"         { GIVE(TOKEN_IN); }
        "union"      { GIVE(TOKEN_UNION); }
        "<<"         { GIVE_WITH(TOKEN_SHIFT, SYN_SHIFT_LEFT); }
        ">>"         { GIVE_WITH(TOKEN_SHIFT, SYN_SHIFT_RIGHT); }
        "*"          { GIVE_WITH(TOKEN_PRODUCT, SYN_MULTIPLY); }
        "/"          { GIVE_WITH(TOKEN_PRODUCT, SYN_DIVIDE); }
        "mod"        { GIVE_WITH(TOKEN_PRODUCT, SYN_MODULO); }
        "::"         { GIVE(TOKEN_CONCATENATE); }
        ":="         { GIVE(TOKEN_BECOMES); }
        ".."         { GIVE(TOKEN_DOTS); }
        [()[\]{}.,:;?!&|+-] { GIVE(*at); }

        "PSLSPEC"    { refuse(p, at, "PSL (PSLSPEC)"); }
        "FUN"        { refuse(p, at, "an uninterpreted function (FUN)"); }
        "READ" | "WRITE" | "CONSTARRAY" { refuse(p, at, "an array indexed by words"); }
        "#"          { refuse(p, at, "a line for the preprocessor (cpp)"); }
        real         { refuse(p, at, "a real number"); }

        word         { GIVE(TOKEN_WORD_CONSTANT); }
        [0-9]+       { GIVE_WITH(TOKEN_NUMBER, read_number(p, at, cursor)); }
        name         { GIVE_WITH(TOKEN_NAME, read_name(p, at, cursor)); }
        *            { complain(p, at, "this character has no meaning in SMV"); }
        */
    }
}

int smv_lex(SMV_STYPE *value, span *where, smv_parser *p) {
    const char *start = p->cursor;
    int token = p->first_token ? p->first_token : next_token(p, value, &start);
    p->first_token = 0;
    *where = (span){(uint32_t)(start - p->text->text), (uint32_t)(p->cursor - p->text->text)};
    return token;
}

char *smv_text(pool *memory, const source *text, names *words, span where) {
    char *line = pool_alloc_raw(memory, where.end - where.start + 1, 1), *end = line;
    smv_parser p = {.memory = memory, .text = text, .words = words};
    SMV_STYPE unused;
    for (p.cursor = text->text + where.start; p.cursor < text->text + where.end;) {
        const char *before = p.cursor, *start;
        next_token(&p, &unused, &start);
        if (start > before && end > line)
            *end++ = ' ';
        memcpy(end, start, (size_t)(p.cursor - start));
        end += p.cursor - start;
    }
    *end = '\0';
    return line;
}
