/* prop, km, kt, s4, graded and hybrid. */
#include "textbook.h"

static mask top(const situation *s) {
    return s->w->domain;
}

static mask bottom(const situation *) {
    return 0;
}

static mask conjunction(const situation *s) {
    return s->a & s->b;
}

static mask disjunction(const situation *s) {
    return s->a | s->b;
}

static bool negation(const situation *s, int x) {
    return !has(s->a, x);
}

static bool implication(const situation *s, int x) {
    return !has(s->a, x) || has(s->b, x);
}

static bool equivalence(const situation *s, int x) {
    return has(s->a, x) == has(s->b, x);
}

const connective LATTICE[] = {
    {{"$+ & $+", "$+ ∧ $+"}, .extension = conjunction, .commutes = true},
    {{"$+ | $+", "$+ ∨ $+"}, .extension = disjunction, .commutes = true},
    {{"$+ & $+"}, .extension = conjunction, .commutes = true},
    {{"true", "⊤"}, .extension = top},
    {.spellings = {NULL}},
};

const connective BOOLEAN[] = {
    {{"~$-", "!$-", "¬$-"}, .holds = negation},
    {{"$- -> $+", "$- → $+"}, .holds = implication},
    {{"$= <-> $=", "$= ↔ $="}, .holds = equivalence, .commutes = true},
    {{"~$-"}, .holds = negation},
    {{"false", "⊥"}, .extension = bottom},
    {.spellings = {NULL}},
};

static bool diamond(const situation *s, int x) {
    return s->r.from[x] & s->a;
}

static bool box(const situation *s, int x) {
    return is_subset(s->r.from[x], s->a);
}

static bool possibly(const situation *s, int x) {
    return joined(s->w, ~0U).from[x] & s->a;
}

static bool necessarily(const situation *s, int x) {
    return is_subset(joined(s->w, ~0U).from[x], s->a);
}

static mask somewhere(const situation *s) {
    return s->a ? s->w->domain : 0;
}

static bool elsewhere(const situation *s, int x) {
    return s->a & ~only(x);
}

const connective MODAL[] = {
    {{"<$r>$+", "⟨$r⟩$+"}, .holds = diamond},
    {{"[$r]$+"}, .holds = box},
    {{"<>$+", "◇$+"}, .holds = possibly},
    {{"[]$+", "□$+"}, .holds = necessarily},
    {{"E $+"}, .extension = somewhere},
    {{"D $+"}, .holds = elsewhere},
    {.spellings = {NULL}},
};

static mask sequence(const situation *s, int x) {
    return successors(&s->s, s->r.from[x]);
}

static mask intersection(const situation *s, int x) {
    return s->r.from[x] & s->s.from[x];
}

static mask test(const situation *s, int x) {
    return s->a & only(x);
}

static mask constant(const situation *s, int x) {
    switch (s->f->spelling[0]) {
    case 's': return s->w->domain;
    case 'i': return only(x);
    case 'd': return s->w->domain & ~only(x);
    case 'a': return joined(s->w, ~0U).from[x];
    default: return 0;
    }
}

const connective STRUCTURED_PROGRAMS[] = {
    {{"$r ; $r"}, .leads_to = sequence},
    {{"$r & $r", "$r ⊓ $r"}, .leads_to = intersection, .commutes = true},
    {{"$=?"}, .leads_to = test},
    {{"null", "square", "identity", "diversity", "any"}, .leads_to = constant},
    {.spellings = {NULL}},
};

/* How far the successors that satisfy the operand exceed the phrase's number. */
static int surplus(const situation *s, int x) {
    mask next = s->f->programs[0] ? s->r.from[x] : joined(s->w, ~0U).from[x];
    return __builtin_popcountll(next & s->a) - s->f->number;
}

static bool at_least(const situation *s, int x) {
    return surplus(s, x) >= 0;
}

static bool at_most(const situation *s, int x) {
    return surplus(s, x) <= 0;
}

static bool exactly(const situation *s, int x) {
    return surplus(s, x) == 0;
}

static const connective GRADED[] = {
    {{">=$n $r.$+", "≥$n $r.$+", "atleast($n, $r, $+)", "<>{>=$n} $+", "◇{≥$n} $+"},
     .holds = at_least},
    {{"<=$n $r.$-", "≤$n $r.$-", "<>{<=$n} $-", "◇{≤$n} $-"}, .holds = at_most},
    {{"=$n $r.$=", "<>{=$n} $=", "◇{=$n} $="}, .holds = exactly},
    {.spellings = {NULL}},
};

static mask at_nominal(const situation *s) {
    return is_subset(s->a, s->b) ? s->w->domain : 0;
}

static bool naming_here(const situation *s, int x) {
    world named = *s->w;
    named.bound[s->f->slot] = only(x);
    return has(extension_of(&named, s->f->formulas[0]), x);
}

static mask everywhere(const situation *s) {
    return s->a == s->w->domain ? s->a : 0;
}

static const connective HYBRID[] = {
    {{"@$i $+"}, .extension = at_nominal},
    {{"down $x. $+", "↓$x. $+"}, .holds = naming_here},
    {{"down $x. $+"}, .holds = naming_here},
    {{"A $+"}, .extension = everywhere},
    {.spellings = {NULL}},
};

void draw_kripke_model(world *w, uint64_t *seed) {
    world_start(w, seed, MAX_STATES);
    add_modalities(w, seed, 0);
}

static void draw_reflexive(world *w, uint64_t *seed) {
    world_start(w, seed, MAX_STATES);
    add_modalities(w, seed, GMC_CLOSE_REFLEXIVE);
}

static void draw_preorders(world *w, uint64_t *seed) {
    world_start(w, seed, MAX_STATES);
    add_modalities(w, seed, GMC_CLOSE_REFLEXIVE | GMC_CLOSE_TRANSITIVE);
}

static void draw_with_nominals(world *w, uint64_t *seed) {
    draw_kripke_model(w, seed);
    add_letter(w, "i", only(pick_member(seed, w->domain)));
    add_letter(w, "j", only(pick_member(seed, w->domain)));
}

const textbook CLASSICAL_BOOKS[] = {
    {"prop",
     draw_kripke_model,
     {LATTICE, BOOLEAN},
     .valid = {"((p -> q) -> p) -> p"},
     .invalid = {"(p -> q) -> (q -> p)"}},
    {"km",
     draw_kripke_model,
     {LATTICE, BOOLEAN, MODAL},
     {STRUCTURED_PROGRAMS},
     .valid = {"[r](p -> q) -> [r]p -> [r]q", "E p <-> p | D p"},
     .invalid = {"[r]p -> p", "<r>p & <s>p -> <r & s>p"}},
    {"kt",
     draw_reflexive,
     {LATTICE, BOOLEAN, MODAL},
     .valid = {"[r]p -> p"},
     .invalid = {"[r]p -> [r][r]p"}},
    {"s4",
     draw_preorders,
     {LATTICE, BOOLEAN, MODAL},
     {STRUCTURED_PROGRAMS},
     .valid = {"[r]p -> [r][r]p"},
     .invalid = {"p -> [r]<r>p"}},
    {"graded",
     draw_kripke_model,
     {LATTICE, BOOLEAN, MODAL, GRADED},
     {STRUCTURED_PROGRAMS},
     .valid = {">=3 r.(p | q) -> >=2 r.p | >=2 r.q", "=0 r.p <-> [r]~p"},
     .invalid = {">=2 r.(p | q) -> >=2 r.p | >=2 r.q"}},
    {"hybrid",
     draw_with_nominals,
     {LATTICE, BOOLEAN, MODAL, HYBRID},
     {STRUCTURED_PROGRAMS},
     .valid = {"@i j & @j p -> @i p", "down x. [r] down y. @x <r>y"},
     .invalid = {"@i p -> p", "down x. [r]<r>x"}},
    {.logic = NULL},
};
