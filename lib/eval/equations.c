#include "eval/equations.h"

#include "base/progress.h"
#include "base/stack.h"

enum { UNRANKED = INT32_MAX };

static bool is_fixpoint(const term *t) {
    return t->kind == GMC_EXPR_MU || t->kind == GMC_EXPR_NU;
}

static bool is_junction(const term *t) {
    return t->kind == GMC_EXPR_PAGE || t->kind == GMC_EXPR_BOOK;
}

static bool is_modal(const term *t) {
    return t->kind == GMC_EXPR_FOLLOW || t->kind == GMC_EXPR_ATLEAST;
}

static term *relation_of(const term *modal) {
    return modal->operands[modal->count - 2];
}

static uint32_t needed_by(const term *modal) {
    return modal->kind == GMC_EXPR_ATLEAST ? (uint32_t)modal->operands[0]->e->number : 1;
}

bool term_is_opaque(evaluator *v, term *t) {
    if (is_modal(t))
        return relation_of(t)->free_variables || !v->ops->can_move(v, relation_of(t), needed_by(t));
    if (is_fixpoint(t))
        return fixpoint_needs_rounds(v, t);
    return !is_junction(t) && t->kind != GMC_EXPR_COMPLEMENT && !expr_is_variable(t->e);
}

DEEPER3(bool, occurs_opaquely, evaluator *, term *, term *)

static bool occurs_opaquely(evaluator *v, term *t, term *variable) {
    if (stack_is_low(v->ctx))
        return occurs_opaquely_deeper(v->ctx, v, t, variable);
    if (!t->has_opaque_part || !expr_occurrence(t->e, variable->e))
        return false;
    uintptr_t known = map_find(&v->terms, (uintptr_t)t, (uintptr_t)variable);
    if (known)
        return known - 1;
    spend(v->ctx, t->count);
    bool occurs = term_is_opaque(v, t);
    for (uint32_t i = 0; i < t->count && !occurs; i++)
        occurs = occurs_opaquely(v, t->operands[i], variable);
    map_store(&v->terms, (uintptr_t)t, (uintptr_t)variable, occurs + 1U);
    return occurs;
}

bool fixpoint_needs_rounds(evaluator *v, term *fixpoint) {
    return occurs_opaquely(v, fixpoint->operands[1], fixpoint->operands[0]);
}

typedef struct builder {
    evaluator *v;
    equations *system;
    map unknowns; /* of a term under a sign and a stamp, plus one */
} builder;

/* A term, or its complement. */
typedef struct literal {
    term *t;
    bool is_negated;
} literal;

static literal without_complements(term *t, bool is_negated) {
    for (; t->kind == GMC_EXPR_COMPLEMENT; t = t->operands[0])
        is_negated = !is_negated;
    return (literal){t, is_negated};
}

static bool is_unknown(const builder *b, term *t) {
    t = without_complements(t, false).t;
    for (uint32_t i = 0; t->free_variables && i < t->free_variables->count; i++)
        if (t->free_variables->operands[i]->bound->system == b->system)
            return !(t->has_opaque_part && term_is_opaque(b->v, t));
    return false;
}

/* Whether the literal asks all of its operands or successors, rather than one. */
static bool is_universal(literal l) {
    return (l.t->kind == GMC_EXPR_PAGE) != l.is_negated;
}

/* The junction's one operand that is unknown, or NULL. */
static term *only_unknown(const builder *b, const term *t) {
    term *found = NULL;
    for (uint32_t i = 0; is_junction(t) && i < t->count; i++) {
        if (!is_unknown(b, t->operands[i]))
            continue;
        if (found)
            return NULL;
        found = t->operands[i];
    }
    return found;
}

/* Where the junction's known operands leave it to the unknown ones; NULL for everywhere. */
static set *left_open(builder *b, const term *t) {
    set *known = NULL;
    for (uint32_t i = 0; i < t->count; i++) {
        if (is_unknown(b, t->operands[i]))
            continue;
        set *value = value_of(b->v, t->operands[i]);
        known = t->kind == GMC_EXPR_PAGE ? set_and(b->v, known, value) : set_or(b->v, known, value);
    }
    return known && t->kind == GMC_EXPR_BOOK ? set_not(b->v, known) : known;
}

/* What was decided earlier stands. */
static void decide(builder *b, uint32_t index, bool truth, set *where) {
    equation *e = &b->system->unknowns.at[index];
    set **decided = truth ? &e->true_at : &e->false_at;
    *decided =
        set_or(b->v, *decided, set_minus(b->v, where, set_ref(truth ? e->false_at : e->true_at)));
}

static bool absorb_known(builder *b, uint32_t index, literal junction) {
    set *open = left_open(b, junction.t);
    if (open)
        decide(b, index, !is_universal(junction), set_not(b->v, open));
    return open;
}

static uint32_t unknown_for(builder *b, literal l);

static void add_move(builder *b, move m, literal target) {
    m.rank = target.t->kind == GMC_EXPR_VARIABLE ? target.t->bound->rank : UNRANKED;
    m.to = target.t->kind == GMC_EXPR_VARIABLE ? target.t->bound->equation : unknown_for(b, target);
    vec_push(b->v->memory, &b->system->moves, m);
}

static void add_step(builder *b, move m, literal modal) {
    m.relation = relation_of(modal.t);
    literal target = without_complements(modal.t->operands[modal.t->count - 1], false);
    for (term *rest; is_universal(target) && (rest = only_unknown(b, target.t));) {
        m.target_guard = set_and(b->v, m.target_guard, left_open(b, target.t));
        target = without_complements(rest, target.is_negated);
    }
    add_move(b, m, (literal){target.t, target.is_negated != modal.is_negated});
}

DEEPER4(bool, add_alternative, builder *, uint32_t, term *, bool)

static void add_alternatives(builder *b, uint32_t index, literal junction) {
    absorb_known(b, index, junction);
    for (uint32_t i = 0; i < junction.t->count; i++)
        if (is_unknown(b, junction.t->operands[i]))
            add_alternative(b, index, junction.t->operands[i], junction.is_negated);
}

/* As much as possible becomes moves of one equation, since each equation costs memory per state. */
static bool add_alternative(builder *b, uint32_t index, term *t, bool is_negated) {
    if (stack_is_low(b->v->ctx))
        return add_alternative_deeper(b->v->ctx, b, index, t, is_negated);
    spend(b->v->ctx, t->count);
    bool universal = b->system->unknowns.at[index].is_universal;
    literal l = without_complements(t, is_negated);
    if (is_junction(l.t) && is_universal(l) == universal && !t->is_shared && !l.t->is_shared) {
        add_alternatives(b, index, l);
        return true;
    }
    move m = {.from = index};
    for (term *rest; is_universal(l) != universal && (rest = only_unknown(b, l.t));) {
        m.source_guard = set_and(b->v, m.source_guard, left_open(b, l.t));
        l = without_complements(rest, l.is_negated);
    }
    if (l.t->kind == GMC_EXPR_FOLLOW && l.is_negated == universal)
        add_step(b, m, l);
    else
        add_move(b, m, l);
    return true;
}

static uint32_t rank_of(builder *b, literal fixpoint) {
    bool is_odd = ((fixpoint.t->kind == GMC_EXPR_MU) != fixpoint.is_negated) != b->system->is_least;
    uint32_t rank = 0;
    const term *variables = fixpoint.t->free_variables;
    for (uint32_t i = 0; i < variables->count; i++) {
        const binding *outer = variables->operands[i]->bound;
        if (outer->system == b->system && outer->rank > rank)
            rank = outer->rank;
    }
    rank += rank % 2 != is_odd;
    if (rank > b->system->last_rank)
        b->system->last_rank = rank;
    return rank;
}

static void make_unknown(builder *b, term *variable, uint32_t index, uint32_t rank) {
    variable->bound->system = b->system;
    variable->bound->equation = index;
    variable->bound->rank = rank;
}

/* Gives the equation its right side. A binder's variable can stand for the equation only while
 * nothing outside the binder has gone into it. */
DEEPER4(bool, define, builder *, uint32_t, literal, bool)

static bool define(builder *b, uint32_t index, literal l, bool is_blank) {
    evaluator *v = b->v;
    if (stack_is_low(v->ctx))
        return define_deeper(v->ctx, b, index, l, is_blank);
    spend(v->ctx, l.t->count);
    term *rest = only_unknown(b, l.t);
    if (!is_unknown(b, l.t)) {
        set *value = value_of(v, l.t);
        decide(b, index, true, l.is_negated ? set_not(v, value) : value);
    } else if (is_fixpoint(l.t) && is_blank) {
        uint32_t rank = rank_of(b, l);
        binding old = bind_variable(v, l.t->operands[0], NULL);
        make_unknown(b, l.t->operands[0], index, rank);
        define(b, index, without_complements(l.t->operands[1], l.is_negated), true);
        restore_variable(v, l.t->operands[0], old);
    } else if (rest) {
        is_blank &= !absorb_known(b, index, l);
        define(b, index, without_complements(rest, l.is_negated), is_blank);
    } else if (is_junction(l.t)) {
        b->system->unknowns.at[index].is_universal = is_universal(l);
        add_alternatives(b, index, l);
    } else if (is_modal(l.t)) {
        b->system->unknowns.at[index].is_universal = l.is_negated;
        b->system->unknowns.at[index].needed = needed_by(l.t);
        add_step(b, (move){.from = index}, l);
    } else {
        add_move(b, (move){.from = index}, l);
    }
    return true;
}

static uint32_t new_unknown(builder *b) {
    vec_push(b->v->memory, &b->system->unknowns, (equation){.needed = 1});
    return (uint32_t)b->system->unknowns.count - 1;
}

static uint32_t unknown_for(builder *b, literal l) {
    uintptr_t key = term_stamp(l.t) * 2 + l.is_negated;
    uintptr_t known = map_find(&b->unknowns, (uintptr_t)l.t, key);
    if (known)
        return (uint32_t)known - 1;
    uint32_t index = new_unknown(b);
    map_store(&b->unknowns, (uintptr_t)l.t, key, index + 1U);
    define(b, index, l, true);
    return index;
}

void equations_build(equations *system, evaluator *v, term *fixpoint) {
    *system = (equations){.is_least = fixpoint->kind == GMC_EXPR_MU};
    builder b = {v, system, {.memory = v->memory}};
    term *variable = fixpoint->operands[0];
    make_unknown(&b, variable, new_unknown(&b), 0);
    define(&b, 0, without_complements(fixpoint->operands[1], false), true);
    variable->bound->system = NULL;
    map_release(&b.unknowns);
    for (size_t i = 0; i < system->moves.count; i++)
        if (system->moves.at[i].rank == UNRANKED)
            system->moves.at[i].rank = system->last_rank;
    /* The approximation lies on the near side of the fixpoint, so it is a valid start. */
    set *start = set_ref(variable->bound->value);
    decide(&b, 0, system->is_least, system->is_least ? start : set_not(v, start));
}

void equations_release(equations *system, evaluator *v) {
    for (size_t i = 0; i < system->unknowns.count; i++) {
        set_unref(v, system->unknowns.at[i].true_at);
        set_unref(v, system->unknowns.at[i].false_at);
    }
    for (size_t i = 0; i < system->moves.count; i++) {
        set_unref(v, system->moves.at[i].source_guard);
        set_unref(v, system->moves.at[i].target_guard);
    }
    vec_release(v->memory, &system->unknowns);
    vec_release(v->memory, &system->moves);
}
