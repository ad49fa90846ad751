#include "core/oracle.h"

#define OPERAND(index) gmc_expr_operand(e, index)
#define EACH(x, set)                                                                               \
    for (uint32_t x = 0; (x) < w->size; (x)++)                                                     \
        if ((set) >> (x) & 1)

static bitmask bit(uint32_t x) {
    return (bitmask)1 << x;
}

static size_t index_of(const char *const *known, const gmc_expr *name) {
    size_t i = 0;
    while (strcmp(known[i], gmc_expr_name(name)) != 0)
        i++;
    return i;
}

static matrix oracle_relation(const world *w, const gmc_expr *e);

static matrix compose(const world *w, const matrix *r, const matrix *s) {
    matrix result = {0};
    EACH (x, w->domain)
        EACH (y, r->rows[x])
            result.rows[x] |= s->rows[y];
    return result;
}

static matrix star(const world *w, const matrix *r) {
    matrix result = *r;
    EACH (x, w->domain)
        result.rows[x] |= bit(x);
    for (uint32_t length = 1; length < w->size; length *= 2)
        result = compose(w, &result, &result);
    return result;
}

/* A bit for each relation that `e` names. */
static unsigned named_relations(const gmc_expr *e) {
    if (gmc_expr_get_kind(e) == GMC_EXPR_RELATION)
        return 1U << index_of(RELATION_NAMES, e);
    unsigned named = 0;
    for (size_t i = 0; i < gmc_expr_operand_count(e); i++)
        named |= named_relations(OPERAND(i));
    return gmc_expr_get_kind(e) == GMC_EXPR_UNION ? named : ~named;
}

static bitmask row_of(const world *w, const gmc_expr *e, const matrix *parts, uint32_t x) {
    bitmask among_states = w->states >> x & 1 ? w->states : 0;
    bitmask row = 0;
    switch (gmc_expr_get_kind(e)) {
    case GMC_EXPR_RELATION: return w->relations[index_of(RELATION_NAMES, e)].rows[x];
    case GMC_EXPR_NULL: return 0;
    case GMC_EXPR_SQUARE: return among_states;
    case GMC_EXPR_IDENTITY: return bit(x);
    case GMC_EXPR_DIVERSITY: return among_states & ~bit(x);
    case GMC_EXPR_NEGATION: return ~parts[0].rows[x];
    case GMC_EXPR_MEET: return parts[0].rows[x] & parts[1].rows[x];
    case GMC_EXPR_UNION: return parts[0].rows[x] | parts[1].rows[x];
    case GMC_EXPR_CONVERSE:
        EACH (y, w->domain)
            row |= (parts[0].rows[y] >> x & 1) << y;
        return row;
    default:
        for (unsigned i = 0; i < RELATION_COUNT; i++)
            row |= named_relations(e) >> i & 1 ? w->relations[i].rows[x] : 0;
        return row & among_states;
    }
}

static matrix oracle_relation(const world *w, const gmc_expr *e) {
    matrix result = {0};
    gmc_expr_kind kind = gmc_expr_get_kind(e);
    if (kind == GMC_EXPR_TEST) {
        bitmask holds = oracle_set(w, OPERAND(0));
        EACH (x, holds)
            result.rows[x] = bit(x);
        return result;
    }
    matrix parts[2] = {0};
    for (size_t i = 0; i < gmc_expr_operand_count(e); i++)
        parts[i] = oracle_relation(w, OPERAND(i));
    if (kind == GMC_EXPR_STAR)
        return star(w, &parts[0]);
    if (kind == GMC_EXPR_COMPOSE)
        return compose(w, &parts[0], &parts[1]);
    EACH (x, w->domain)
        result.rows[x] = row_of(w, e, parts, x) & w->domain;
    return result;
}

enum { MAX_NODES = 26, MAX_ARCS = 12, UNSET = MAX_SIZE };

/* The nodes are the letters a to z. */
typedef struct assignment {
    uint32_t of[MAX_NODES];
} assignment;

static uint32_t *node_value(assignment *a, const gmc_expr *node) {
    return &a->of[gmc_expr_name(node)[0] - 'a'];
}

typedef struct draft {
    const gmc_expr *arcs[MAX_ARCS];
    matrix relations[MAX_ARCS];
    bitmask sets[MAX_ARCS];
    struct draft *denied[MAX_ARCS];
    size_t count;
} draft;

static draft *read_draft(const world *w, const gmc_expr *e, size_t first) {
    draft *d = calloc(1, sizeof *d);
    assert_non_null(d);
    for (; first + d->count < gmc_expr_operand_count(e); d->count++) {
        const gmc_expr *arc = d->arcs[d->count] = OPERAND(first + d->count);
        gmc_expr_kind kind = gmc_expr_get_kind(arc);
        if (kind == GMC_EXPR_ARC_IN)
            d->sets[d->count] = oracle_set(w, gmc_expr_operand(arc, 1));
        if (kind == GMC_EXPR_ARC_STEP)
            d->relations[d->count] = oracle_relation(w, gmc_expr_operand(arc, 1));
        if (kind == GMC_EXPR_ARC_NO)
            d->denied[d->count] = read_draft(w, arc, 0);
    }
    return d;
}

static void free_draft(draft *d) {
    for (size_t i = 0; d && i < d->count; i++)
        free_draft(d->denied[i]);
    free(d);
}

static bool is_satisfiable(const world *w, const draft *d, size_t next, assignment a);

static bool arc_holds(const world *w, const draft *d, size_t index, assignment *a) {
    const gmc_expr *e = d->arcs[index];
    switch (gmc_expr_get_kind(e)) {
    case GMC_EXPR_ARC_IN: return d->sets[index] >> *node_value(a, OPERAND(0)) & 1;
    case GMC_EXPR_ARC_STEP:
        return d->relations[index].rows[*node_value(a, OPERAND(0))] >> *node_value(a, OPERAND(2)) &
               1;
    case GMC_EXPR_ARC_EQUAL: return *node_value(a, OPERAND(0)) == *node_value(a, OPERAND(1));
    case GMC_EXPR_ARC_UNEQUAL: return *node_value(a, OPERAND(0)) != *node_value(a, OPERAND(1));
    case GMC_EXPR_ARC_NO: return !is_satisfiable(w, d->denied[index], 0, *a);
    default: {
        uint32_t triple[] = {*node_value(a, OPERAND(1)), *node_value(a, OPERAND(2)),
                             *node_value(a, OPERAND(3))};
        for (uint32_t i = 0; i < w->triple_count; i++)
            if (memcmp(w->triples[i], triple, sizeof triple) == 0)
                return true;
        return false;
    }
    }
}

static bool is_satisfiable(const world *w, const draft *d, size_t next, assignment a) {
    if (next == d->count)
        return true;
    const gmc_expr *e = d->arcs[next];
    for (size_t i = 0; i < gmc_expr_operand_count(e); i++) {
        if (gmc_expr_get_kind(OPERAND(i)) != GMC_EXPR_NODE || *node_value(&a, OPERAND(i)) != UNSET)
            continue;
        EACH (x, w->domain) {
            *node_value(&a, OPERAND(i)) = x;
            if (is_satisfiable(w, d, next, a))
                return true;
        }
        return false;
    }
    return arc_holds(w, d, next, &a) && is_satisfiable(w, d, next + 1, a);
}

static bitmask draft_set(const world *w, const gmc_expr *e) {
    draft *d = read_draft(w, e, 1);
    assignment a;
    for (size_t i = 0; i < MAX_NODES; i++)
        a.of[i] = UNSET;
    bitmask result = 0;
    EACH (x, w->domain) {
        *node_value(&a, OPERAND(0)) = x;
        result |= (bitmask)is_satisfiable(w, d, 0, a) << x;
    }
    free_draft(d);
    return result;
}

static bitmask binder_set(const world *w, const gmc_expr *e) {
    world inner = *w;
    bitmask *value = &inner.values[inner.variable_count];
    inner.variables[inner.variable_count++] = OPERAND(0);
    bitmask result = gmc_expr_get_kind(e) == GMC_EXPR_NU ? w->domain : 0;
    if (gmc_expr_get_kind(e) == GMC_EXPR_HERE) {
        EACH (x, w->domain) {
            *value = bit(x);
            result |= oracle_set(&inner, OPERAND(1)) & bit(x);
        }
        return result;
    }
    do {
        *value = result;
        result = oracle_set(&inner, OPERAND(1));
    } while (result != *value);
    return result;
}

static bitmask changed_model_set(const world *w, const gmc_expr *e) {
    world inner = *w;
    if (gmc_expr_get_kind(e) == GMC_EXPR_WITHIN)
        inner.domain &= oracle_set(w, OPERAND(0)) | ~w->states;
    else if (gmc_expr_get_kind(OPERAND(0)) == GMC_EXPR_LETTER)
        inner.letters[index_of(LETTER_NAMES, OPERAND(0))] = oracle_set(w, OPERAND(1));
    else
        inner.relations[index_of(RELATION_NAMES, OPERAND(0))] = oracle_relation(w, OPERAND(1));
    return oracle_set(&inner, OPERAND(gmc_expr_operand_count(e) - 1));
}

static bitmask all_of(const world *w, const gmc_expr *e, size_t first) {
    bitmask result = w->domain;
    for (size_t i = first; i < gmc_expr_operand_count(e); i++)
        result &= oracle_set(w, OPERAND(i));
    return result;
}

static bitmask with_successors(const world *w, uint32_t needed, const gmc_expr *relation,
                               bitmask target) {
    matrix r = oracle_relation(w, relation);
    bitmask result = 0;
    EACH (x, w->domain)
        result |= (bitmask)((uint32_t)__builtin_popcountll(r.rows[x] & target) >= needed) << x;
    return result;
}

bitmask oracle_set(const world *w, const gmc_expr *e) {
    bitmask result = 0;
    switch (gmc_expr_get_kind(e)) {
    case GMC_EXPR_LETTER: return w->letters[index_of(LETTER_NAMES, e)] & w->domain;
    case GMC_EXPR_STATE: return w->states & w->domain;
    case GMC_EXPR_COMPLEMENT: return w->domain & ~oracle_set(w, OPERAND(0));
    case GMC_EXPR_PAGE: return all_of(w, e, 0);
    case GMC_EXPR_FOLLOW: return with_successors(w, 1, OPERAND(0), all_of(w, e, 1));
    case GMC_EXPR_ATLEAST:
        return with_successors(w, gmc_expr_number(OPERAND(0)), OPERAND(1), all_of(w, e, 2));
    case GMC_EXPR_DRAFT: return draft_set(w, e);
    case GMC_EXPR_WITHIN:
    case GMC_EXPR_LET: return changed_model_set(w, e);
    case GMC_EXPR_BOOK:
        for (size_t i = 0; i < gmc_expr_operand_count(e); i++)
            result |= oracle_set(w, OPERAND(i));
        return result;
    case GMC_EXPR_VARIABLE:
        for (uint32_t i = 0; i < w->variable_count; i++)
            if (w->variables[i] == e)
                result = w->values[i];
        return result & w->domain;
    default: return binder_set(w, e);
    }
}
