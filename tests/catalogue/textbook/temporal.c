/* tense, ctl and spatial: the logics of paths. */
#include "textbook.h"

static graph flow(const situation *s) {
    return closed(s->w, *relation(s->w, "before"), GMC_CLOSE_TRANSITIVE);
}

/* Whether `b` holds at some y later than x, or earlier, and `a` strictly between the two. */
static bool kamp(const situation *s, mask a, mask b, int x, bool looks_back) {
    graph time = flow(s);
    EACH (y, b & s->w->domain) {
        int first = looks_back ? y : x;
        int last = looks_back ? x : y;
        bool is_witness = has(time.from[first], last);
        EACH (z, time.from[first])
            is_witness &= !has(time.from[z], last) || has(a, z);
        if (is_witness)
            return true;
    }
    return false;
}

static bool until(const situation *s, int x) {
    return kamp(s, s->a, s->b, x, false);
}

static bool since(const situation *s, int x) {
    return kamp(s, s->a, s->b, x, true);
}

static bool will_be(const situation *s, int x) {
    return flow(s).from[x] & s->a;
}

static bool will_always_be(const situation *s, int x) {
    return is_subset(flow(s).from[x], s->a);
}

static bool was(const situation *s, int x) {
    return kamp(s, s->w->domain, s->a, x, true);
}

static bool has_always_been(const situation *s, int x) {
    return !kamp(s, s->w->domain, ~s->a, x, true);
}

static const connective TENSES[] = {
    {{"F $+"}, .holds = will_be},  {{"G $+"}, .holds = will_always_be},
    {{"P $+"}, .holds = was},      {{"H $+"}, .holds = has_always_been},
    {{"$+ U $+"}, .holds = until}, {{"$+ S $+"}, .holds = since},
    {.spellings = {NULL}},
};

/* A forest, sometimes with more pairs, which may make it merge or loop. */
static void draw_flow(world *w, uint64_t *seed) {
    world_start(w, seed, MAX_STATES);
    graph steps = {{0}};
    for (int y = 1; y < w->state_count; y++)
        steps.from[pick(seed, 2) ? y - 1 : pick(seed, y)] |= pick(seed, 8) ? only(y) : 0;
    for (int left = pick(seed, 3); left > 0; left--) {
        int x = pick_member(seed, w->domain);
        steps.from[x] |= only(pick_member(seed, w->domain));
    }
    add_relation(w, "before");
    set_pairs(w, steps, pick(seed, 4) ? 0 : GMC_CLOSE_TRANSITIVE);
}

/* A path that goes on for more steps than there are states has a loop, so it can go on for ever. */
typedef struct path_property {
    const graph *g;
    mask a, b;
    bool is_release, is_universal;
} path_property;

static bool on_paths(const path_property *p, int x, int steps_left) {
    if (has(p->b, x) != p->is_release)
        return !p->is_release;
    if (has(p->a, x) == p->is_release || steps_left == 0)
        return p->is_release;
    EACH (y, p->g->from[x])
        if (on_paths(p, y, steps_left - 1) != p->is_universal)
            return !p->is_universal;
    return p->is_universal;
}

bool on_every_path_until(const world *w, const graph *g, mask a, mask b, int x) {
    return on_paths(&(path_property){g, a, b, false, true}, x, w->state_count);
}

bool on_every_path_release(const world *w, const graph *g, mask a, mask b, int x) {
    return on_paths(&(path_property){g, a, b, true, true}, x, w->state_count);
}

static bool is_universal(const situation *s) {
    return s->f->spelling[0] == 'A';
}

static bool quantified(const situation *s, mask a, mask b, bool is_release, int x) {
    graph steps = joined(s->w, ~0U);
    return on_paths(&(path_property){&steps, a, b, is_release, is_universal(s)}, x,
                    s->w->state_count);
}

static bool ctl_next(const situation *s, int x) {
    mask next = joined(s->w, ~0U).from[x];
    return is_universal(s) ? is_subset(next, s->a) : (next & s->a) != 0;
}

static bool ctl_finally(const situation *s, int x) {
    return quantified(s, s->w->domain, s->a, false, x);
}

static bool ctl_globally(const situation *s, int x) {
    return quantified(s, 0, s->a, true, x);
}

static bool ctl_until(const situation *s, int x) {
    return quantified(s, s->a, s->b, false, x);
}

static bool ctl_release(const situation *s, int x) {
    return quantified(s, s->a, s->b, true, x);
}

static const connective BRANCHING[] = {
    {{"EX $+", "AX $+"}, .holds = ctl_next},
    {{"EF $+", "AF $+"}, .holds = ctl_finally},
    {{"EG $+", "AG $+"}, .holds = ctl_globally},
    {{"E[$+ U $+]", "A[$+ U $+]"}, .holds = ctl_until},
    {{"E[$+ R $+]", "A[$+ R $+]"}, .holds = ctl_release},
    {.spellings = {NULL}},
};

static void draw_serial(world *w, uint64_t *seed) {
    world_start(w, seed, MAX_STATES);
    graph *steps[] = {add_relation(w, "r"), add_relation(w, "s")};
    w->modality_count = 2;
    EACH (x, w->domain) {
        for (int left = 1 + pick(seed, 3); left > 0; left--) {
            graph *chosen = steps[pick(seed, 2)];
            chosen->from[x] |= only(pick_member(seed, w->domain));
        }
    }
}

static mask closure(const situation *s, mask set) {
    graph adjacent = joined(s->w, ~0U);
    set &= s->w->domain;
    return set | successors(&adjacent, set);
}

/* The points that paths from `starts` visit, if after their start they go on only from `inside`. */
static mask visited(const situation *s, mask starts, mask inside) {
    mask points = closure(s, starts);
    for (int step = 0; step < s->w->state_count; step++)
        points |= closure(s, points & inside);
    return points;
}

static mask near(const situation *s) {
    return closure(s, s->a);
}

static mask interior(const situation *s) {
    return ~closure(s, ~s->a);
}

static mask boundary(const situation *s) {
    return near(s) & ~interior(s);
}

static bool reach(const situation *s, int x) {
    return visited(s, only(x), s->a) & s->b;
}

/* The original definition: some set of a-points around x has only b-points on its outer border. */
static bool surrounded(const situation *s, int x) {
    for (mask region = s->a; region; region = (region - 1) & s->a)
        if (has(region, x) && is_subset(closure(s, region) & ~region, s->b))
            return true;
    return false;
}

static mask propagation(const situation *s) {
    return visited(s, s->a, s->b) & s->b;
}

static const connective SPATIAL[] = {
    {{"N $+", "𝒩 $+"}, .extension = near},
    {{"I $+", "ℐ $+"}, .extension = interior},
    {{"bd $=", "∂$="}, .extension = boundary},
    {{"$+ R $+", "$+ ℛ $+"}, .holds = reach},
    {{"$+ S $+", "$+ 𝒮 $+"}, .holds = surrounded},
    {{"$+ P $+", "$+ 𝒫 $+"}, .extension = propagation},
    {.spellings = {NULL}},
};

static void draw_space(world *w, uint64_t *seed) {
    world_start(w, seed, MAX_STATES);
    add_random_relation(w, seed, "adjacent", pick(seed, 2) ? GMC_CLOSE_SYMMETRIC : 0);
    w->modality_count = 1;
}

const textbook TEMPORAL_BOOKS[] = {
    {"tense",
     draw_flow,
     {LATTICE, BOOLEAN, TENSES},
     .valid = {"p -> G P p & H F p", "F F p -> F p", "p & true U q -> true U (q & true S p)"},
     .invalid = {"F p -> F F p", "F p & F q -> F(p & q) | F(p & F q) | F(q & F p)"}},
    {"ctl",
     draw_serial,
     {LATTICE, BOOLEAN, BRANCHING},
     .valid = {"AG(p -> AX p) -> p -> AG p", "A[p U q] -> AF q"},
     .invalid = {"AG EF p -> AF p"}},
    {"spatial",
     draw_space,
     {LATTICE, BOOLEAN, SPATIAL},
     .valid = {"N(p | q) <-> N p | N q", "I p -> p", "p -> p S ~p"},
     .invalid = {"N N p -> N p"}},
    {.logic = NULL},
};
