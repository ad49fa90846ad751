/* ipc, biint, jm, ck and relevance: the logics whose letters persist along an order. */
#include "textbook.h"

enum { PREORDER = GMC_CLOSE_REFLEXIVE | GMC_CLOSE_TRANSITIVE };

static mask later(const situation *s, int x) {
    return relation(s->w, "le")->from[x];
}

/* Only ck has a third letter, and with it fallible states. */
static mask absurdity(const situation *s) {
    return s->w->letter_count > 2 ? letter(s->w, "fallible") : 0;
}

static bool implication(const situation *s, int x) {
    return is_subset(later(s, x) & s->a, s->b);
}

static bool negation(const situation *s, int x) {
    return is_subset(later(s, x) & s->a, absurdity(s));
}

static bool equivalence(const situation *s, int x) {
    return (later(s, x) & s->a) == (later(s, x) & s->b);
}

static const connective INTUITIONISTIC[] = {
    {{"$- -> $+", "$- → $+"}, .holds = implication},
    {{"~$-", "¬$-"}, .holds = negation},
    {{"$= <-> $="}, .holds = equivalence, .commutes = true},
    {{"false"}, .extension = absurdity},
    {.spellings = {NULL}},
};

static bool was_in(const situation *s, mask set, int x) {
    EACH (y, set & s->w->domain)
        if (has(later(s, y), x))
            return true;
    return false;
}

static bool exclusion(const situation *s, int x) {
    return was_in(s, s->a & ~s->b, x);
}

static bool conegation(const situation *s, int x) {
    return was_in(s, ~s->a, x);
}

static const connective DUALS[] = {
    {{"$+ -< $-", "$+ ⤙ $-"}, .holds = exclusion},
    {{"-$-", "⌐$-"}, .holds = conegation},
    {.spellings = {NULL}},
};

static mask next(const situation *s, int x) {
    return s->f->programs[0] ? s->r.from[x] : joined(s->w, ~0U).from[x];
}

static bool box(const situation *s, int x) {
    EACH (y, later(s, x))
        if (!is_subset(next(s, y), s->a))
            return false;
    return true;
}

static bool diamond_now(const situation *s, int x) {
    return next(s, x) & s->a;
}

static bool diamond_henceforth(const situation *s, int x) {
    EACH (y, later(s, x))
        if (!diamond_now(s, y))
            return false;
    return true;
}

static const connective SIMPSON[] = {
    {{"[$r]$+", "[]$+"}, .holds = box},
    {{"<$r>$+", "<>$+"}, .holds = diamond_now},
    {.spellings = {NULL}},
};

static const connective WIJESEKERA[] = {
    {{"[$r]$+", "□$+"}, .holds = box},
    {{"<$r>$+", "◇$+"}, .holds = diamond_henceforth},
    {.spellings = {NULL}},
};

static mask random_upset(const world *w, uint64_t *seed, const graph *le) {
    return successors(le, pick_subset(seed, pick_subset(seed, w->domain)));
}

static void add_order(world *w, uint64_t *seed) {
    add_random_relation(w, seed, "le", PREORDER);
    for (int i = 0; i < w->letter_count; i++)
        w->letters[i].members = random_upset(w, seed, relation(w, "le"));
}

static void draw_preorder(world *w, uint64_t *seed) {
    world_start(w, seed, MAX_STATES);
    add_order(w, seed);
}

/* Adds a pair for each square with the side x r y that does not close. */
static void close_squares(uint64_t *seed, const graph *le, graph *r, int x, int y) {
    EACH (x_later, le->from[x])
        if (!(r->from[x_later] & le->from[y]))
            r->from[x_later] |= only(pick_member(seed, le->from[y]));
    EACH (y_later, le->from[y])
        if (!has(successors(r, le->from[x]), y_later))
            r->from[pick_member(seed, le->from[x])] |= only(y_later);
}

static void draw_birelational(world *w, uint64_t *seed) {
    draw_kripke_model(w, seed);
    add_order(w, seed);
    for (int i = 0; i < w->modality_count; i++) {
        graph *r = &w->relations[i].meant;
        for (graph before = {{0}}; memcmp(&before, r, sizeof before) != 0;) {
            before = *r;
            EACH (x, w->domain)
                EACH (y, before.from[x])
                    close_squares(seed, relation(w, "le"), r, x, y);
        }
    }
}

/* As in Mendler and de Paiva, each fallible state has successors, all of them fallible. */
static void draw_fallible(world *w, uint64_t *seed) {
    draw_kripke_model(w, seed);
    add_order(w, seed);
    mask fallible = pick(seed, 3) ? relation(w, "le")->from[pick_member(seed, w->domain)] : (mask)0;
    for (int i = 0; i < w->letter_count; i++)
        w->letters[i].members |= fallible;
    add_letter(w, "fallible", fallible);
    for (int i = 0; i < w->modality_count; i++)
        EACH (x, fallible)
            w->relations[i].meant.from[x] = only(pick_member(seed, fallible));
}

static int star_of(const world *w, int x) {
    return __builtin_ctzll(relation(w, "star")->from[x]);
}

static bool routley_negation(const situation *s, int x) {
    return !has(s->a, star_of(s->w, x));
}

static bool relevant_implication(const situation *s, int x) {
    EACH (y, s->a)
        if (!is_subset(s->w->triples[x][y], s->b))
            return false;
    return true;
}

static mask fusion(const situation *s) {
    mask results = 0;
    EACH (x, s->a)
        EACH (y, s->b)
            results |= s->w->triples[x][y];
    return results;
}

static const connective RELEVANT[] = {
    {{"~$-", "¬$-"}, .holds = routley_negation},
    {{"$- -> $+", "$- → $+"}, .holds = relevant_implication},
    {{"$+ * $+", "$+ ∘ $+"}, .extension = fusion},
    {.spellings = {NULL}},
};

static void add_involution(world *w, uint64_t *seed) {
    graph *star = add_relation(w, "star");
    for (mask left = w->domain; left;) {
        int x = pick_member(seed, left);
        int y = pick_member(seed, left);
        star->from[x] = only(y);
        star->from[y] = only(x);
        left &= ~only(x) & ~only(y);
    }
}

/* Adds the triple with all that it gives by monotony. */
static void add_triple(world *w, const graph *le, int x, int y, int z) {
    EACH (below_x, w->domain)
        EACH (below_y, w->domain)
            if (has(le->from[below_x], x) && has(le->from[below_y], y))
                w->triples[below_x][below_y] |= le->from[z];
}

static void draw_routley_meyer(world *w, uint64_t *seed) {
    world_start(w, seed, MAX_STATES);
    add_involution(w, seed);
    graph le = {{0}};
    for (int left = pick(seed, 3); left > 0; left--) {
        int x = pick_member(seed, w->domain);
        int y = pick_member(seed, w->domain);
        le.from[x] |= only(y);
        le.from[star_of(w, y)] |= only(star_of(w, x));
    }
    le = closed(w, le, PREORDER);
    for (int i = 0; i < w->letter_count; i++)
        w->letters[i].members = successors(&le, w->letters[i].members);
    mask normal = le.from[0] | le.from[pick_member(seed, w->domain)];
    add_letter(w, "normal", normal);
    w->has_triples = true;
    EACH (x, w->domain) {
        add_triple(w, &le, pick_member(seed, normal), x, x);
        for (int left = has(normal, x) ? 0 : pick(seed, 4); left > 0; left--) {
            int y = pick_member(seed, w->domain);
            add_triple(w, &le, x, y, pick_member(seed, w->domain));
        }
    }
}

const textbook CONSTRUCTIVE_BOOKS[] = {
    {"ipc",
     draw_preorder,
     {LATTICE, INTUITIONISTIC},
     .valid = {"~~(p | ~p)", "~~~p -> ~p"},
     .invalid = {"p | ~p", "((p -> q) -> p) -> p"}},
    {"biint",
     draw_preorder,
     {LATTICE, INTUITIONISTIC, DUALS},
     .valid = {"p -> q | (p -< q)", "p | -p"},
     .invalid = {"~(p & -p)", "(p -< q) -> p & ~q"}},
    {"jm",
     draw_birelational,
     {LATTICE, INTUITIONISTIC, SIMPSON},
     .valid = {"<r>(p | q) -> <r>p | <r>q", "(<r>p -> [r]q) -> [r](p -> q)", "~<r>false"},
     .invalid = {"~[r]~p -> <r>p"}},
    {"ck",
     draw_fallible,
     {LATTICE, INTUITIONISTIC, WIJESEKERA},
     .valid = {"[r](p -> q) -> <r>p -> <r>q", "false -> <r>p & [r]q"},
     .invalid = {"<r>(p | q) -> <r>p | <r>q", "~<r>false"}},
    {"relevance",
     draw_routley_meyer,
     {LATTICE, RELEVANT},
     .valid = {"p & q -> p", "~~p <-> p", "(p -> q) * p -> q", "p -> q -> p * q"},
     .invalid = {"p -> q -> p", "p & ~p -> q", "p -> q -> q"}},
    {.logic = NULL},
};
