/* From expressions to terms. Here are the forms that may do without some of their operands. */
#include "base/limits.h"
#include "base/progress.h"
#include "base/stack.h"
#include "formats/smv/program.h"

DEEPER2(value, walk, const reading *, const syntax *)

static void expect_boolean(const reading *r, const syntax *node, term *t) {
    if (t->type == TYPE_BOOLEAN && !t->is_set)
        return;
    bool is_digit = node->kind == SYN_NUMBER && node->number >= 0 && node->number <= 1;
    REJECT(r, node, "expected a Boolean, but this is %s%s", term_type_name(r->program->builder, t),
           is_digit ? "; write TRUE or FALSE" : "");
}

/* `rest` has no term where there is no other branch, and then anything will do. */
static value branch(const reading *r, const syntax *node, value condition, value then, value rest) {
    program *p = r->program;
    symbolic *s = builder_at(r, node);
    value chosen = {then.term, condition.hazard, condition.uses | then.uses | rest.uses};
    if (rest.term)
        chosen.term = term_ternary(s, GMC_TERM_IF, condition.term, then.term, rest.term);
    if (then.hazard || rest.hazard) {
        term *otherwise = term_unary(s, GMC_TERM_NOT, condition.term);
        hazard *inner = hazard_join(p, hazard_guard(p, then.hazard, condition.term),
                                    hazard_guard(p, rest.hazard, otherwise));
        chosen.hazard = hazard_join(p, chosen.hazard, inner);
    }
    return chosen;
}

value choose(const reading *r, const syntax *node, const value *branches, size_t count,
             const char *gap) {
    symbolic *s = builder_at(r, node);
    value chosen = {0};
    wire covered = WIRE_FALSE;
    for (size_t i = count; i > 0; i -= 2) {
        covered = wire_or(s->gates, covered, term_wire(s, branches[i - 2].term));
        chosen = branch(r, node, branches[i - 2], branches[i - 1], chosen);
    }
    hazard *uncovered = hazard_new(r, node, term_of_wire(s, wire_not(covered)), gap);
    chosen.hazard = hazard_join(r->program, chosen.hazard, uncovered);
    return chosen;
}

/* One operand that is defined can settle `&`, `|` and `->`, as in `a != 0 -> 4 / a > 1`. */
static term *is_unsettled(const reading *r, const syntax *node, const value *operands,
                          size_t count) {
    symbolic *s = r->program->builder;
    wire open = WIRE_TRUE;
    for (size_t i = 0; i < count; i++) {
        bool settles_if_false = node->kind == SYN_AND || (node->kind == SYN_IMPLIES && i == 0);
        wire truth = term_wire(s, operands[i].term);
        wire undefined = term_wire(s, hazard_condition(r->program, operands[i].hazard));
        open = wire_and(s->gates, open,
                        wire_or(s->gates, undefined, settles_if_false ? truth : wire_not(truth)));
    }
    return term_of_wire(s, open);
}

static value combine(const reading *r, const syntax *node, const value *operands, size_t count) {
    if (node->kind == SYN_IF) {
        expect_boolean(r, node->first, operands[0].term);
        return branch(r, node, operands[0], operands[1], operands[2]);
    }
    if (node->kind == SYN_CASE) {
        size_t i = 0;
        for (const syntax *part = node->first; part; part = part->next, i++)
            if (i % 2 == 0)
                expect_boolean(r, part, operands[i].term);
        return choose(r, node, operands, count, "no condition of this case holds");
    }
    value result = translate_operation(r, node, operands, count);
    for (size_t i = 0; i < count; i++) {
        result.uses |= operands[i].uses;
        result.hazard = hazard_join(r->program, operands[i].hazard, result.hazard);
    }
    bool is_lazy = node->kind == SYN_AND || node->kind == SYN_OR || node->kind == SYN_IMPLIES;
    if (result.hazard && is_lazy && result.term->type == TYPE_BOOLEAN)
        result.hazard =
            hazard_guard(r->program, result.hazard, is_unsettled(r, node, operands, count));
    return result;
}

static value walk_operands(const reading *r, const syntax *node) {
    pool *memory = scratch(r->program->ctx);
    size_t count = 0;
    for (const syntax *child = node->first; child; child = child->next)
        count++;
    value *operands = pool_alloc_raw(memory, count, sizeof *operands), *operand = operands;
    for (const syntax *child = node->first; child; child = child->next)
        *operand++ = walk(r, child);
    value result = combine(r, node, operands, count);
    pool_release(memory, operands, count * sizeof *operands);
    return result;
}

static value walk_next(const reading *r, const syntax *node) {
    if (r->is_next)
        REJECT(r, node, "next() cannot be used inside next()");
    if (!(r->allowed & USES_NEXT))
        REJECT(r, node, "next() cannot be used in %s", r->site);
    reading later = *r;
    later.is_next = true;
    value result = walk(&later, node->first);
    result.uses |= USES_NEXT;
    return result;
}

static value walk_form(const reading *r, const syntax *node) {
    if (is_path(node))
        return translate_path(r, node);
    switch (node->kind) {
    case SYN_BOOLEAN: return (value){.term = term_boolean(r->program->builder, node->number)};
    case SYN_NUMBER: return (value){.term = term_integer(builder_at(r, node), node->number)};
    case SYN_WORD: return (value){.term = word_constant(r, node)};
    case SYN_NEXT: return walk_next(r, node);
    case SYN_TEMPORAL: REJECT(r, node, "a temporal operator cannot be used in %s", r->site);
    default: return walk_operands(r, node);
    }
}

void reading_descend(const reading *r, const syntax *node) {
    spend(r->program->ctx, 2);
    if (++r->program->depth > MAX_NESTING)
        REJECT_AS(GMC_ERROR_LIMIT, r, node, "expressions may be nested %d deep", MAX_NESTING);
}

static value walk(const reading *r, const syntax *node) {
    program *p = r->program;
    if (stack_is_low(p->ctx))
        return walk_deeper(p->ctx, r, node);
    reading_descend(r, node);
    value result = walk_form(r, node);
    p->depth--;
    return result;
}

value translate(const reading *r, const syntax *node) {
    return walk(r, node);
}

value translate_condition(const reading *r, const syntax *node) {
    value condition = walk(r, node);
    expect_boolean(r, node, condition.term);
    hazard_refute(r->program, condition.hazard);
    builder_at(r, node);
    return condition;
}

int64_t constant_of(const reading *r, const syntax *node, value v) {
    int64_t number;
    hazard_refute(r->program, v.hazard);
    if (v.term->type != TYPE_INTEGER || !term_constant(v.term, &number))
        REJECT(r, node, "expected an integer constant");
    return number;
}

int64_t translate_constant(const reading *r, const syntax *node) {
    return constant_of(r, node, walk(r, node));
}

meaning *meaning_of(program *p, right_side *d, bool is_next) {
    meaning *m = &d->meanings[is_next];
    if (m->value.term)
        return m;
    reading r = reading_in(p, d->scope, d->site, d->allowed);
    if (m->started_in == p->attempt)
        REJECT(&r, d->body, "this expression is defined in terms of itself");
    m->started_in = p->attempt;
    m->references.count = 0;
    r.is_next = is_next;
    r.record = m;
    m->value = walk(&r, d->body);
    return m;
}
