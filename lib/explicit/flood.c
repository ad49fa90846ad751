/* Counts successors from the other end: each target is carried back through the relation's
 * automaton. A place that enough targets have passed lets no more through, since all that lies
 * behind it has enough too. So counting to k takes at most k passes over the model. */
#include "explicit/automaton.h"

#include "base/progress.h"

/* A state of the automaton with an element. */
typedef struct place {
    uint32_t passed, last_plus_one; /* how many targets, and which came last */
} place;

typedef struct arrival {
    uint32_t state, element;
} arrival;

struct flood {
    sink base;
    explicit_engine *x;
    pool *memory;
    automaton paths;
    uint32_t end;
    bool is_irreflexive;
    uint32_t enough;
    place **places; /* of each state, and then of the classes of each move; NULL until used */
    VEC(arrival) pending;
    uint32_t target, state;
};

static bool lets_through(flood *f, size_t layer, uint32_t element) {
    if (!f->places[layer])
        f->places[layer] = NEW_ARRAY(f->memory, place, f->x->size);
    place *p = &f->places[layer][element];
    if (p->last_plus_one == f->target + 1 || p->passed == f->enough)
        return false;
    *p = (place){p->passed + 1, f->target + 1};
    return true;
}

static bool arrive(sink *self, uint32_t element) {
    flood *f = (flood *)self;
    bool is_own = f->is_irreflexive && f->state == 0 && element == f->target;
    if (!is_own && lets_through(f, f->state, element) && f->state != 0)
        vec_push(f->memory, &f->pending, (arrival){f->state, element});
    return false;
}

static bool is_diversity(const term *r) {
    return r->kind == GMC_EXPR_NEGATION && r->operands[0]->kind == GMC_EXPR_IDENTITY;
}

flood *flood_new(explicit_engine *x, pool *memory, term *relation, uint32_t enough) {
    flood *f = NEW(memory, flood);
    *f = (flood){.base = {arrive, NULL}, .x = x, .memory = memory};
    f->is_irreflexive = relation->kind == GMC_EXPR_MEET && relation->count == 2 &&
                        is_diversity(relation->operands[1]);
    /* One of the targets that fill a place may be the very element that is counting. */
    f->enough = enough + (f->is_irreflexive && enough < UINT32_MAX);
    f->end = automaton_build(&f->paths, x, memory,
                             f->is_irreflexive ? relation->operands[0] : relation, false);
    f->places = NEW_ARRAY(memory, place *, f->paths.unknowns.count + f->paths.moves.count);
    return f;
}

static void move_back(flood *f, size_t index, uint32_t element) {
    const move *m = &f->paths.moves.at[index];
    f->state = m->from;
    if (!m->relation)
        arrive(&f->base, element);
    else if (m->relation->kind != EXPR_CLASSES ||
             lets_through(f, f->paths.unknowns.count + index,
                          class_leaders(f->x, m->relation)[element]))
        sweep(f->x, (course){m->relation, true, &element, 1}, &f->base);
}

void flood_from(flood *f, uint32_t target) {
    f->target = target;
    vec_push(f->memory, &f->pending, (arrival){f->end, target});
    while (f->pending.count) {
        arrival a = vec_pop(&f->pending);
        spend(f->x->v.ctx, f->paths.moves.count);
        for (size_t i = 0; i < f->paths.moves.count; i++)
            if (f->paths.moves.at[i].to == a.state)
                move_back(f, i, a.element);
    }
}

uint32_t flood_count(const flood *f, uint32_t element) {
    return f->places[0] ? f->places[0][element].passed : 0;
}
