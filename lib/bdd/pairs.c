/* Relations as BDDs over two copies, for what steps along the model's relations cannot do. */
#include "bdd/engine.h"

expr *stored_relation(const term *relation, bool *is_converse) {
    *is_converse = relation->kind == GMC_EXPR_CONVERSE;
    expr *e = *is_converse ? relation->e->operands[0] : relation->e;
    return e->kind == EXPR_EDGES || e->kind == EXPR_CLASSES ? e : NULL;
}

static dd compose(bdd_engine *b, dd first, dd second) {
    dd cube = copy_cube(b->kept, 1);
    return lower_third_copy(b->kept,
                            dd_and_exists(b->dds, first, move_copies(b->kept, second, 1, 2), cube));
}

static dd compose_terms(bdd_engine *b, term *first, term *second) {
    if (first->kind == GMC_EXPR_TEST) {
        dd sources = bdd_value(b, first->operands[0]);
        return dd_and(b->dds, sources, bdd_value(b, second));
    }
    dd pairs = bdd_value(b, first);
    if (second->kind == GMC_EXPR_TEST)
        return dd_and(b->dds, pairs,
                      move_copies(b->kept, bdd_value(b, second->operands[0]), 1, NO_INDEX));
    return compose(b, pairs, bdd_value(b, second));
}

/* By squaring, in as many steps as the longest path has binary digits. */
static dd closure(bdd_engine *b, dd step) {
    dd reached = dd_or(b->dds, copies_equal(b->kept, 0, 1), step);
    for (size_t mark = dd_mark(b->dds);;) {
        dd twice = compose(b, reached, reached);
        if (twice == reached)
            return reached;
        reached = dd_release(b->dds, mark, twice);
    }
}

dd relation_pairs(bdd_engine *b, term *r) {
    manager *m = b->dds;
    switch (r->kind) {
    case EXPR_EDGES:
    case EXPR_CLASSES: return b->space->ops->pairs(b->space, r->e);
    case GMC_EXPR_CONVERSE: return move_copies(b->kept, bdd_value(b, r->operands[0]), 1, 0);
    case GMC_EXPR_IDENTITY: return copies_equal(b->kept, 0, 1);
    case GMC_EXPR_NEGATION: return dd_not(m, bdd_value(b, r->operands[0]));
    case GMC_EXPR_STAR: return closure(b, bdd_value(b, r->operands[0]));
    case GMC_EXPR_COMPOSE: return compose_terms(b, r->operands[0], r->operands[1]);
    case GMC_EXPR_TEST: {
        dd sources = bdd_value(b, r->operands[0]);
        return dd_and(m, sources, copies_equal(b->kept, 0, 1));
    }
    default: {
        bool is_meet = r->kind == GMC_EXPR_MEET;
        dd pairs = is_meet ? DD_TRUE : DD_FALSE;
        for (uint32_t i = 0; i < r->count; i++)
            pairs = (is_meet ? dd_and : dd_or)(m, pairs, bdd_value(b, r->operands[i]));
        return pairs;
    }
    }
}

enum { MAX_DIGITS = 32 };

/* A number for each state, in binary, that sticks once it overflows. */
typedef struct count {
    dd digits[MAX_DIGITS];
    unsigned width;
    dd overflows;
} count;

/* Adds the counts for the two values of one variable. */
static void sum_over(manager *m, count *c, int variable) {
    dd is_set = dd_variable(m, variable);
    dd is_clear = dd_not(m, is_set);
    dd carry = DD_FALSE;
    for (unsigned i = 0; i < c->width; i++) {
        dd low = dd_restrict(m, c->digits[i], is_clear);
        dd high = dd_restrict(m, c->digits[i], is_set);
        dd differ = dd_xor(m, low, high);
        c->digits[i] = dd_xor(m, differ, carry);
        carry = dd_ite(m, differ, carry, low);
    }
    c->overflows = dd_or(m, dd_exists(m, c->overflows, is_set), carry);
}

dd atleast_value(bdd_engine *b, term *t) {
    manager *m = b->dds;
    uint64_t needed = (uint64_t)t->operands[0]->e->number;
    count c = {.overflows = DD_FALSE};
    while (needed >> c.width)
        c.width++;
    dd pairs = bdd_value(b, t->operands[1]);
    c.digits[0] = dd_and(m, pairs, move_copies(b->kept, bdd_value(b, t->operands[2]), 1, NO_INDEX));
    size_t mark = dd_mark(m);
    for (uint32_t bit = b->space->bit_count; bit-- > 0;) {
        sum_over(m, &c, b->space->first_variables[bit] + 1);
        dd_release(m, mark, c.overflows);
        for (unsigned i = 0; i < c.width; i++)
            dd_root(m, c.digits[i]);
    }
    dd enough = DD_TRUE;
    for (unsigned i = 0; i < c.width; i++)
        enough = (needed >> i & 1 ? dd_and : dd_or)(m, c.digits[i], enough);
    return dd_or(m, enough, c.overflows);
}
