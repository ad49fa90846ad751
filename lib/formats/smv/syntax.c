#include "formats/smv/syntax.h"

#include "formats/smv/grammar.h"

syntax *syntax_add(syntax *node, syntax *child) {
    *(node->last ? &node->last->next : &node->first) = child;
    node->last = child;
    node->is_temporal |= child->is_temporal;
    return node;
}

syntax *syntax_new(smv_parser *p, int kind, span where, syntax *a, syntax *b, syntax *c) {
    syntax *node = pool_alloc_raw(p->memory, 1, sizeof *node);
    *node = (syntax){.kind = (uint8_t)kind, .where = where, .is_temporal = kind == SYN_TEMPORAL};
    syntax *children[] = {a, b, c};
    for (size_t i = 0; i < COUNT_OF(children) && children[i]; i++)
        syntax_add(node, children[i]);
    return node;
}

syntax *syntax_numbered(syntax *node, int64_t number) {
    node->number = number;
    return node;
}

syntax *syntax_retag(syntax *list, int kind, span where) {
    list->kind = (uint8_t)kind;
    list->where = where;
    return list;
}

syntax *syntax_chain(smv_parser *p, int kind, span where, syntax *left, syntax *right) {
    if (left->kind != kind || left->is_parenthesised)
        return syntax_new(p, kind, where, left, right, NULL);
    left->where = where;
    return syntax_add(left, right);
}

syntax *syntax_call(smv_parser *p, int kind, span where, syntax *arguments) {
    bool takes_two = kind == SYN_MIN || kind == SYN_MAX || kind == SYN_EXTEND ||
                     kind == SYN_RESIZE || kind == SYN_UWCONST || kind == SYN_SWCONST;
    const syntax *expected_last = takes_two ? second_of(arguments) : arguments->first;
    if (kind != SYN_COUNT && arguments->last != expected_last)
        raise_at(p->memory->ctx, GMC_ERROR_INPUT, p->text, where.start, "this function takes %s",
                 takes_two ? "two arguments" : "one argument");
    return syntax_retag(arguments, kind, where);
}

void syntax_refuse(smv_parser *p, span where, const char *what) {
    raise_at(p->memory->ctx, GMC_ERROR_UNSUPPORTED, p->text, where.start, "%s is not supported",
             what);
}

static syntax *parse(pool *memory, const source *text, names *words, int first_token) {
    smv_parser p = {.memory = memory,
                    .text = text,
                    .words = words,
                    .cursor = text->text,
                    .first_token = first_token};
    smv_parse(&p);
    return p.result;
}

syntax *smv_parse_file(pool *p, const source *text, names *words) {
    return parse(p, text, words, TOKEN_START_FILE);
}

syntax *smv_parse_expression(pool *p, const source *text, names *words) {
    return parse(p, text, words, TOKEN_START_EXPRESSION);
}
