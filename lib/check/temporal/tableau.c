#include "check/temporal/tableau.h"

#include "base/call.h"
#include "base/progress.h"
#include "base/stack.h"
#include "check/temporal/linear.h"
#include "model/symbolic/symbolic.h"

constexpr int MAX_TABLEAU_VARIABLES = 10'000;

static tableau_link *add_link(tableau *t, link_kind kind) {
    gmc_context *ctx = context_of(t->model);
    if (t->links.count == MAX_TABLEAU_VARIABLES)
        raise_error(ctx, GMC_ERROR_LIMIT, "the formula's tableau needs more than %d variables",
                    MAX_TABLEAU_VARIABLES);
    tableau_link made = {.kind = kind, .variable = t->new_variable(t), .value = WIRE_FALSE};
    vec_push(scratch(ctx), &t->links, made);
    if (kind == LINK_PAST)
        t->start = wire_and(t->gates, t->start, wire_not(made.variable));
    return &vec_last(&t->links);
}

wire tableau_latch(tableau *t, wire condition) {
    tableau_link *latch = add_link(t, LINK_STEP);
    latch->value = condition;
    return latch->variable;
}

/* The link for `e` one step later or earlier. It moves when another is added. */
static tableau_link *link_of(tableau *t, const expr *e, link_kind kind, bool is_negative) {
    uintptr_t position = map_find(&t->variables, (uintptr_t)e, kind);
    if (!position) {
        add_link(t, kind);
        map_store(&t->variables, (uintptr_t)e, kind, position = t->links.count);
    }
    tableau_link *link = &t->links.at[position - 1];
    *(is_negative ? &link->is_negative : &link->is_positive) = true;
    return link;
}

DEEPER3(wire, visit, tableau *, expr *, bool)

static wire visit_boolean(tableau *t, expr *e, bool is_negative) {
    wire flip = e->kind == GMC_EXPR_BOOK, all = WIRE_TRUE;
    for (size_t i = 0; i < e->count; i++)
        all = wire_and(t->gates, all, visit(t, e->operands[i], is_negative) ^ flip);
    return all ^ flip;
}

static wire visit_step(tableau *t, expr *e) {
    tableau_link *step = link_of(t, e, LINK_STEP, false);
    step->value = step_wire(e);
    return step->variable;
}

/* Paths are infinite, so next commutes with complement; previous does not. */
static wire visit_neighbour(tableau *t, expr *e, bool is_negative) {
    bool is_future = e->kind == GMC_EXPR_NEXT, flip = false;
    expr *operand = is_future ? strip_complements(e->operands[0], &flip) : e->operands[0];
    wire value = visit(t, operand, is_negative != flip);
    tableau_link *neighbour =
        link_of(t, operand, is_future ? LINK_FUTURE : LINK_PAST, is_negative != flip);
    neighbour->value = value;
    return neighbour->variable ^ flip;
}

/* An until that is claimed and never kept could only harm a formula in which it is negative, so
 * that one needs no justice. */
static wire visit_span(tableau *t, expr *e, bool is_negative) {
    wire a = visit(t, e->operands[0], is_negative), b = visit(t, e->operands[1], is_negative);
    bool is_future = e->kind == GMC_EXPR_UNTIL;
    tableau_link *rest = link_of(t, e, is_future ? LINK_FUTURE : LINK_PAST, is_negative);
    rest->value = wire_or(t->gates, b, wire_and(t->gates, a, rest->variable));
    if (is_future && !is_negative)
        vec_push(scratch(e->ctx), &t->justice, wire_or(t->gates, wire_not(rest->value), b));
    return rest->value;
}

static wire visit_anew(tableau *t, expr *e, bool is_negative) {
    switch (e->kind) {
    case GMC_EXPR_COMPLEMENT: return wire_not(visit(t, e->operands[0], !is_negative));
    case GMC_EXPR_PAGE:
    case GMC_EXPR_BOOK: return visit_boolean(t, e, is_negative);
    case GMC_EXPR_NEXT:
    case GMC_EXPR_PREVIOUS:
        return e->number == STEP_LETTER ? visit_step(t, e) : visit_neighbour(t, e, is_negative);
    case GMC_EXPR_UNTIL:
    case GMC_EXPR_SINCE: return visit_span(t, e, is_negative);
    default: return t->state_wire(t, e);
    }
}

static wire visit(tableau *t, expr *e, bool is_negative) {
    if (stack_is_low(e->ctx))
        return visit_deeper(e->ctx, t, e, is_negative);
    is_negative &= e->speaks_of_paths;
    uintptr_t known = map_find(&t->wires, (uintptr_t)e, is_negative);
    if (known)
        return (wire)(known - 1);
    spend(e->ctx, e->count + 4);
    wire made = visit_anew(t, e, is_negative);
    map_store(&t->wires, (uintptr_t)e, is_negative, (uintptr_t)made + 1);
    return made;
}

void tableau_build(tableau *t, const fair_paths *paths, expr *formula) {
    pool *p = scratch(formula->ctx);
    t->wires = t->variables = (map){.memory = p};
    t->start = WIRE_TRUE;
    wire holds = visit(t, formula, false);
    t->start = wire_and(t->gates, t->start, holds);
    size_t own = t->model->symbolic ? t->model->symbolic->fairness.count : 0;
    for (size_t i = own; i < paths->count; i++) {
        wire response = visit(t, paths->constraints[i].response, false);
        vec_push(p, &t->justice, response);
    }
}
