/* Reads general pages: `page(x) { x -[r]-> y, y: E }`. */
#include "logic/body.h"

#include "base/call.h"
#include "base/stack.h"

static term *read_node(body_reader *r) {
    term *t = body_new_term(r, TERM_CONSTANT, GMC_EXPR_NODE, r->in.at);
    const char *name = cursor_take_name(&r->in, scratch(r->in.ctx), "the name of a node");
    t->constant = expr_hold(r->memory, expr_named(r->in.ctx, GMC_EXPR_NODE, name, 0));
    return t;
}

static term *read_tuple(body_reader *r) {
    cursor name = r->in;
    term *t = body_new_term(r, TERM_NODE, GMC_EXPR_ARC_TUPLE, name.at);
    body_add_operand(r, t, NULL);
    r->in.at += 2;
    do
        body_add_operand(r, t, read_node(r));
    while (cursor_accept(&r->in, ","));
    cursor_expect(&r->in, ")");

    cursor after = r->in;
    r->in = name;
    uint32_t arity = (uint32_t)t->operands.count - 1;
    term *relation = body_as_sort(r, body_read_name(r, arity), GMC_SORT_RELATION);
    r->in = after;
    t->operands.at[0] = relation;
    if (relation->form == TERM_SLOT) {
        if (arity != 2)
            cursor_raise(&name, GMC_ERROR_INPUT, "the parameter '%s' has arity 2, not %u",
                         relation->name, arity);
        t->kind = GMC_EXPR_ARC_STEP;
        t->operands.at[0] = t->operands.at[1];
        t->operands.at[1] = relation;
    }
    return t;
}

static term *read_link(body_reader *r) {
    term *t = body_new_term(r, TERM_NODE, GMC_EXPR_ARC_IN, r->in.at);
    body_add_operand(r, t, read_node(r));
    if (cursor_accept(&r->in, ":")) {
        body_add_operand(r, t, body_read_sort(r, GMC_SORT_SET));
        return t;
    }
    if (cursor_accept(&r->in, "-[")) {
        t->kind = GMC_EXPR_ARC_STEP;
        body_add_operand(r, t, body_read_sort(r, GMC_SORT_RELATION));
        cursor_expect(&r->in, "]->");
    } else if (cursor_accept(&r->in, "=")) {
        t->kind = GMC_EXPR_ARC_EQUAL;
    } else if (cursor_accept(&r->in, "!=")) {
        t->kind = GMC_EXPR_ARC_UNEQUAL;
    } else {
        cursor_unexpected(&r->in, "':', '-[', '=' or '!=' after a node");
    }
    body_add_operand(r, t, read_node(r));
    return t;
}

DEEPER2(term *, read_arcs, body_reader *, term *)

static term *read_arc(body_reader *r) {
    if (cursor_is(&r->in, "no") && cursor_next_is(&r->in, "{"))
        return read_arcs(r, body_new_term(r, TERM_NODE, GMC_EXPR_ARC_NO, r->in.at++));
    return cursor_next_is(&r->in, "(") ? read_tuple(r) : read_link(r);
}

static term *read_arcs(body_reader *r, term *t) {
    if (stack_is_low(r->in.ctx))
        return read_arcs_deeper(r->in.ctx, r, t);
    body_descend(r);
    cursor_expect(&r->in, "{");
    for (bool has_more = !cursor_is(&r->in, "}"); has_more; has_more = cursor_accept(&r->in, ","))
        body_add_operand(r, t, read_arc(r));
    cursor_expect(&r->in, "}");
    r->depth--;
    return t;
}

void draft_read(body_reader *r, term *page) {
    cursor_expect(&r->in, "(");
    body_add_operand(r, page, read_node(r));
    cursor_expect(&r->in, ")");
    read_arcs(r, page);
}
