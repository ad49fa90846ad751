/* The search on BDDs: the constraints narrow the family's universe, one after another, and the
 * claims are evaluated on what is left. */
#include "explore/search/bdds/family.h"

#include "base/call.h"

static void impose(family *f, expr *breakers) {
    pool *memory = pool_child(scratch(breakers->ctx));
    bdd_engine *b = bdd_engine_open(f->base.model, memory, breakers);
    dd broken = bdd_value(b, term_of(&b->v, breakers));
    family_narrow(f, dd_not(b->dds, dd_exists(b->dds, broken, copy_cube(b->kept, 0))));
    bdd_engine_close(b);
    pool_destroy(memory);
}

static family *allowed_family(const plan *p) {
    uint32_t work_copies;
    family *f = family_new(
        p, copies_needed(expr_binary(EXPR_LIST, p->constraints, p->parts), &work_copies));
    if (!p->q->frame)
        family_narrow(f, family_representatives(f));
    for (uint32_t i = 0; i < p->constraints->count; i++)
        impose(f, p->constraints->operands[i]);
    return f;
}

static dd failures_of(const plan *p, size_t claim, family *f, bdd_engine *b) {
    return p->paths[claim] ? path_claim_failures(p->paths[claim], f, b)
                           : bdd_value(b, term_of(&b->v, p->failures[claim]));
}

solution solve_by_bdds(const plan *p) {
    family *f = allowed_family(p);
    pool *memory = pool_child(scratch(p->q->ctx));
    bdd_engine *b = bdd_engine_open(p->blank, memory, p->parts);
    manager *m = b->dds;
    term_of(&b->v, p->parts); /* so that what the parts share is kept */
    dd judged = bdd_value(b, term_of(&b->v, p->judged));
    if (!p->q->frame)
        judged = dd_and(m, judged, family_element(f, 0, 0));
    solution found = {.is_vacuous = judged == DD_FALSE};
    dd wanted = found.is_vacuous ? DD_FALSE : dd_and(m, judged, failures_of(p, 0, f, b));
    if (p->q->count == 2 && !found.is_vacuous)
        wanted = dd_xor(m, wanted, dd_and(m, judged, failures_of(p, 1, f, b)));
    found.is_found = wanted != DD_FALSE;
    if (found.is_found)
        found.chosen = family_choose(f, wanted);
    bdd_engine_close(b);
    pool_destroy(memory);
    return found;
}
