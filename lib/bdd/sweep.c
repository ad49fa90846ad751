#include "bdd/sweep.h"

#include "bdd/kernel.h"

#include <stdlib.h>

/* A sweep makes few nodes, so the memo does not grow by itself, and each miss costs many steps. */
enum { MEMO_ENTRIES_PER_NODE = 8, MAX_MEMO_ENTRIES = 1 << 22 };

typedef struct member {
    const recipe *recipe;
    int top; /* above this level, it commutes with taking cofactors of the domain */
    uint32_t position;
} member;

typedef struct sweep {
    bool is_conjunction;
    dd domain;
    VEC(member) members;
    uint32_t first_operation;
} sweep;

static int higher(int level, int other) {
    return level < other ? level : other;
}

static int top_of(manager *m, const recipe *r) {
    int top = level_of(r->operand);
    if (r->kind == RECIPE_PRODUCT)
        top = higher(top, quantifier_top(m, r->actions));
    for (const recipe *part = r->parts; part; part = part->next)
        top = higher(top, top_of(m, part));
    return top;
}

/* `so_far` is rooted. */
static dd join(manager *m, bool is_conjunction, dd so_far, dd more) {
    protect(m, more);
    return unprotect(m, 1, (is_conjunction ? kernel_and : kernel_or)(m, so_far, more));
}

static dd cook(manager *m, const recipe *r, dd domain) {
    dd value = r->kind == RECIPE_CONSTANT  ? r->operand
               : r->kind == RECIPE_PRODUCT ? kernel_product(m, domain, r->operand, r->actions)
                                           : r->kind == RECIPE_AND;
    for (const recipe *part = r->parts; part; part = part->next) {
        protect(m, value);
        value = unprotect(m, 1, join(m, r->kind == RECIPE_AND, value, cook(m, part, domain)));
    }
    if (!r->is_negated)
        return value;
    protect(m, value);
    return unprotect(m, 1, kernel_diff(m, DD_TRUE, value));
}

/* The junction of the members from `first` on. */
static dd descend(manager *m, const sweep *s, uint32_t first, dd domain) {
    dd result = s->is_conjunction;
    if (first == s->members.count || memo_find(m, s->first_operation + first, domain, 0, &result))
        return result;
    int level = level_of(domain);
    uint32_t rest = first;
    while (rest < s->members.count && s->members.at[rest].top <= level)
        rest++;
    if (rest == first) {
        dd high = cofactor(domain, true, true);
        dd low = protect(m, descend(m, s, first, cofactor(domain, true, false)));
        high = descend(m, s, first, high);
        result = unprotect(m, 1, node_make(m, level, low, high));
    } else {
        result = descend(m, s, rest, domain);
    }
    while (rest-- > first && result != !s->is_conjunction) {
        protect(m, result);
        dd value = cook(m, s->members.at[rest].recipe, domain);
        result = unprotect(m, 1, join(m, s->is_conjunction, result, value));
    }
    return memo_store(m, s->first_operation + first, domain, 0, result);
}

static int compare_members(const void *first, const void *second) {
    const member *a = first, *b = second;
    if (a->top != b->top)
        return a->top < b->top ? -1 : 1;
    return a->position > b->position ? -1 : a->position < b->position;
}

static int run(manager *m, const void *argument) {
    sweep *s = *(sweep *const *)argument;
    for (size_t i = 0; i < s->members.count; i++)
        s->members.at[i].top = top_of(m, s->members.at[i].recipe);
    qsort(s->members.at, s->members.count, sizeof(member), compare_members);
    s->first_operation = memo_new_operations(m, s->members.count);
    return descend(m, s, 0, s->domain);
}

dd dd_sweep(manager *m, pool *p, const recipe *junction, dd domain) {
    sweep *s = NEW(p, sweep);
    *s = (sweep){.is_conjunction = junction->kind == RECIPE_AND, .domain = domain};
    for (const recipe *part = junction->parts; part; part = part->next)
        vec_push(p, &s->members, (member){part, 0, (uint32_t)s->members.count});
    size_t entries = MEMO_ENTRIES_PER_NODE * dd_size(m, domain);
    memo_reserve(m, entries < MAX_MEMO_ENTRIES ? entries : MAX_MEMO_ENTRIES);
    return dd_root(m, dd_perform(m, run, &s));
}
