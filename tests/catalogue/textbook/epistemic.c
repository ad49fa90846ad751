/* s5, pal and plausibility. */
#include "textbook.h"

static bool knows(const situation *s, int x) {
    return is_subset(s->r.from[x], s->a);
}

static bool knows_whether(const situation *s, int x) {
    EACH (y, s->r.from[x])
        if (has(s->a, y) != has(s->a, x))
            return false;
    return true;
}

static bool considers(const situation *s, int x) {
    return s->r.from[x] & s->a;
}

static bool all_know(const world *w, unsigned group, mask fact, int x) {
    EACH (agent, (mask)group)
        if (!is_subset(w->relations[agent].meant.from[x], fact))
            return false;
    return true;
}

static bool everybody(const situation *s, int x) {
    return all_know(s->w, s->f->group, s->a, x);
}

/* Everybody knows, everybody knows that, and so on. */
static mask common(const situation *s) {
    mask all_levels = s->w->domain;
    mask level = s->a;
    for (int depth = 0; depth <= s->w->state_count; depth++) {
        mask known = 0;
        EACH (x, s->w->domain)
            known |= all_know(s->w, s->f->group, level, x) ? only(x) : 0;
        all_levels &= level = known;
    }
    return all_levels;
}

static bool distributed(const situation *s, int x) {
    mask possible = s->w->domain;
    EACH (agent, (mask)s->f->group)
        possible &= s->w->relations[agent].meant.from[x];
    return is_subset(possible, s->a);
}

static const connective KNOWLEDGE[] = {
    {{"K{$r} $+", "K($r, $+)"}, .holds = knows},
    {{"Kw{$r} $="}, .holds = knows_whether},
    {{"M{$r} $+"}, .holds = considers},
    {{"E{$g} $+"}, .holds = everybody},
    {{"C{$g} $+"}, .extension = common},
    {{"D{$g} $+"}, .holds = distributed},
    {.spellings = {NULL}},
};

static bool holds_after(const situation *s, mask announced, int x) {
    world updated = restricted(s->w, announced);
    return has(extension_of(&updated, s->f->formulas[1]), x);
}

static bool if_announced(const situation *s, int x) {
    return !has(s->a, x) || holds_after(s, s->a, x);
}

static bool when_announced(const situation *s, int x) {
    return has(s->a, x) && holds_after(s, s->a, x);
}

static bool whether_announced(const situation *s, int x) {
    return holds_after(s, has(s->a, x) ? s->a : ~s->a, x);
}

static const connective ANNOUNCEMENTS[] = {
    {{"[!$=]$+"}, .holds = if_announced},
    {{"<!$=>$+", "⟨!$=⟩$+"}, .holds = when_announced},
    {{"[?!$=]$+", "<?!$=>$+", "⟨?!$=⟩$+"}, .holds = whether_announced},
    {.spellings = {NULL}},
};

static mask most_plausible(const world *w, mask among) {
    const graph *le = relation(w, "le");
    mask best = among;
    EACH (x, among)
        EACH (y, among & le->from[x])
            best &= has(le->from[y], x) ? best : ~only(x);
    return best;
}

static mask everywhere_if(const situation *s, bool is_true) {
    return is_true ? s->w->domain : 0;
}

static mask certainty(const situation *s) {
    return everywhere_if(s, s->a == s->w->domain);
}

static mask belief(const situation *s) {
    return everywhere_if(s, is_subset(most_plausible(s->w, s->w->domain), s->a));
}

static mask conditional_belief(const situation *s) {
    return everywhere_if(s, is_subset(most_plausible(s->w, s->a), s->b));
}

static mask upgrade(const situation *s) {
    world upgraded = *s->w;
    graph *le = &upgraded.relations[0].meant;
    EACH (x, s->w->domain) {
        EACH (y, s->w->domain) {
            if (has(s->a, x) && !has(s->a, y))
                le->from[x] &= ~only(y);
            if (!has(s->a, x) && has(s->a, y))
                le->from[x] |= only(y);
        }
    }
    return extension_of(&upgraded, s->f->formulas[1]);
}

static const connective BELIEF[] = {
    {{"K $+"}, .extension = certainty},
    {{"B $="}, .extension = belief},
    {{"B{$=} $="}, .extension = conditional_belief},
    {{"[up $=]$+", "[⇑$=]$+"}, .extension = upgrade},
    {{"[!$=]$+"}, .holds = if_announced},
    {.spellings = {NULL}},
};

static void draw_agents(world *w, uint64_t *seed) {
    static const char *const AGENTS[] = {"a", "b", "c"};
    world_start(w, seed, MAX_STATES);
    for (; w->modality_count < 3; w->modality_count++)
        add_random_relation(w, seed, AGENTS[w->modality_count],
                            GMC_CLOSE_REFLEXIVE | GMC_CLOSE_SYMMETRIC | GMC_CLOSE_TRANSITIVE);
}

static void draw_plausibility(world *w, uint64_t *seed) {
    world_start(w, seed, MAX_STATES);
    add_random_relation(w, seed, "le", GMC_CLOSE_REFLEXIVE | GMC_CLOSE_TRANSITIVE);
    w->modality_count = 1;
}

const textbook EPISTEMIC_BOOKS[] = {
    {"s5",
     draw_agents,
     {LATTICE, BOOLEAN, MODAL, KNOWLEDGE},
     .valid = {"~K{a} p -> K{a} ~K{a} p", "C{a,b} p -> K{a} K{b} p", "K{a} p -> D{a,b} p"},
     .invalid = {"E{a,b} p -> C{a,b} p", "D{a,b} p -> K{a} p | K{b} p"}},
    {"pal",
     draw_agents,
     {LATTICE, BOOLEAN, KNOWLEDGE, ANNOUNCEMENTS},
     .valid = {"[!p]K{a} q <-> (p -> K{a} [!p]q)", "[!p]C{a,b} p", "[?!p]Kw{a} p"},
     .invalid = {"[!p & ~K{a} p](p & ~K{a} p)"}},
    {"plausibility",
     draw_plausibility,
     {LATTICE, BOOLEAN, MODAL, BELIEF},
     .valid = {"E p -> [up p]B p", "B{p} q <-> [up p]B{p} q", "B p & B q -> B{p} q"},
     .invalid = {"B p -> p", "B q -> B{p} q"}},
    {.logic = NULL},
};
