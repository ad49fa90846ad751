/* neighbourhood, counterfactual, coalition and atl: the logics of sets of states, which a model
 * gives as auxiliary elements. */
#include "textbook.h"

static bool is_neighbourhood(const world *w, mask set, int x) {
    EACH (n, relation(w, "N")->from[x])
        if (relation(w, "member")->from[n] == set)
            return true;
    return false;
}

static bool box(const situation *s, int x) {
    return is_neighbourhood(s->w, s->a, x);
}

static bool diamond(const situation *s, int x) {
    return !is_neighbourhood(s->w, s->w->domain & ~s->a, x);
}

static bool monotone_box(const situation *s, int x) {
    for (mask set = 0; set <= s->a; set++)
        if (is_subset(set, s->a) && is_neighbourhood(s->w, set, x))
            return true;
    return false;
}

static bool monotone_diamond(const situation *s, int x) {
    EACH (n, relation(s->w, "N")->from[x])
        if (!(relation(s->w, "member")->from[n] & s->a))
            return false;
    return true;
}

static const connective NEIGHBOURHOODS[] = {
    {{"[]$=", "□$="}, .holds = box},
    {{"<>$=", "◇$="}, .holds = diamond},
    {{"<]$+", "⟨]$+"}, .holds = monotone_box},
    {{"[>$+", "[⟩$+"}, .holds = monotone_diamond},
    {.spellings = {NULL}},
};

static void draw_neighbourhoods(world *w, uint64_t *seed) {
    world_start(w, seed, 4);
    graph *around = add_relation(w, "N");
    graph *member = add_relation(w, "member");
    for (int left = pick(seed, 12); left > 0; left--) {
        int n = add_element(w);
        member->from[n] = pick_subset(seed, w->domain);
        mask owners = pick_subset(seed, w->domain);
        EACH (x, owners)
            around->from[x] |= only(n);
    }
}

enum { UNREACHABLE = MAX_STATES };

static int distance(const world *w, int x, mask set) {
    int least = UNREACHABLE;
    EACH (y, set & w->domain)
        least = w->distances[x][y] < least ? w->distances[x][y] : least;
    return least;
}

static mask closest(const world *w, int x, mask set) {
    mask found = 0;
    EACH (y, set)
        if (w->distances[x][y] < UNREACHABLE && w->distances[x][y] == distance(w, x, set))
            found |= only(y);
    return found;
}

static bool would(const situation *s, int x) {
    return is_subset(closest(s->w, x, s->a), s->b);
}

static bool might(const situation *s, int x) {
    return closest(s->w, x, s->a) & s->b;
}

static bool as_possible(const situation *s, int x) {
    return distance(s->w, x, s->a) <= distance(s->w, x, s->b);
}

static bool possible(const situation *s, int x) {
    return distance(s->w, x, s->a) < UNREACHABLE;
}

static bool necessary(const situation *s, int x) {
    return distance(s->w, x, ~s->a) == UNREACHABLE;
}

static const connective COUNTERFACTUALS[] = {
    {{"$= []-> $+", "$= □→ $+"}, .holds = would},
    {{"$= <>-> $+", "$= ◇→ $+"}, .holds = might},
    {{"$+ =< $-", "$+ ≼ $-"}, .holds = as_possible},
    {{"<>$+"}, .holds = possible},
    {{"[]$+"}, .holds = necessary},
    {.spellings = {NULL}},
};

static void draw_spheres(world *w, uint64_t *seed) {
    enum { FARTHEST = 3 };
    world_start(w, seed, MAX_STATES);
    graph *sphere = add_relation(w, "sphere");
    graph *member = add_relation(w, "member");
    EACH (x, w->domain) {
        EACH (y, w->domain & ~only(x))
            w->distances[x][y] = pick(seed, 4) ? 1 + pick(seed, FARTHEST) : UNREACHABLE;
        for (int radius = pick(seed, 2); radius <= FARTHEST; radius++) {
            int element = add_element(w);
            sphere->from[x] |= only(element);
            EACH (y, w->domain)
                member->from[element] |= w->distances[x][y] <= radius ? only(y) : 0;
        }
    }
}

static bool is_playable(const world *w, int x, unsigned profile) {
    return is_subset(profile, w->players_with_choice[x]);
}

/* Where the game may go from x if `group` plays its part of `profile`. */
static mask possible_outcomes(const world *w, int x, unsigned group, unsigned profile) {
    mask states = 0;
    for (unsigned other = 0; other < MAX_PROFILES; other++)
        if (is_playable(w, x, other) && (other & group) == (profile & group))
            states |= only(w->outcomes[x][other]);
    return states;
}

static bool can_force(const situation *s, mask goal, int x) {
    for (unsigned profile = 0; profile < MAX_PROFILES; profile++)
        if (is_playable(s->w, x, profile) &&
            is_subset(possible_outcomes(s->w, x, s->f->group, profile), goal))
            return true;
    return false;
}

static bool can(const situation *s, int x) {
    return can_force(s, s->a, x);
}

static bool cannot_avoid(const situation *s, int x) {
    return !can_force(s, ~s->a, x);
}

static const connective ABILITIES[] = {
    {{"<<$g>>$+", "⟪$g⟫$+", "⟨⟨$g⟩⟩$+", "[{$g}]$+"}, .holds = can},
    {{"[[$g]]$+", "⟦$g⟧$+"}, .holds = cannot_avoid},
    {.spellings = {NULL}},
};

typedef struct objective {
    bool (*is_met)(const world *w, const graph *g, mask a, mask b, int x);
    mask a, b;
} objective;

/* Tries every positional strategy that goes on from the choices in `plays`, made before `next`. */
static mask winning(const situation *s, objective goal, graph *plays, int next) {
    mask won = 0;
    if (next == s->w->state_count) {
        EACH (x, s->w->domain)
            won |= goal.is_met(s->w, plays, goal.a, goal.b, x) ? only(x) : 0;
        return won;
    }
    for (unsigned choice = 0; choice < MAX_PROFILES; choice++) {
        if (is_playable(s->w, next, choice) && is_subset(choice, s->f->group)) {
            plays->from[next] = possible_outcomes(s->w, next, s->f->group, choice);
            won |= winning(s, goal, plays, next + 1);
        }
    }
    return won;
}

static mask until_between(const situation *s, mask a, mask b) {
    return winning(s, (objective){on_every_path_until, a, b}, &(graph){{0}}, 0);
}

static mask release_between(const situation *s, mask a, mask b) {
    return winning(s, (objective){on_every_path_release, a, b}, &(graph){{0}}, 0);
}

static mask can_until(const situation *s) {
    return until_between(s, s->a, s->b);
}

static mask can_release(const situation *s) {
    return release_between(s, s->a, s->b);
}

static mask can_reach(const situation *s) {
    return until_between(s, s->w->domain, s->a);
}

static mask can_keep(const situation *s) {
    return release_between(s, 0, s->a);
}

static mask must_allow_reaching(const situation *s) {
    return ~release_between(s, 0, ~s->a);
}

static mask must_allow_keeping(const situation *s) {
    return ~until_between(s, s->w->domain, ~s->a);
}

static const connective STRATEGIES[] = {
    {{"<<$g>>X $+", "⟪$g⟫X $+", "⟨⟨$g⟩⟩X $+"}, .holds = can},
    {{"<<$g>>F $+", "⟪$g⟫F $+", "⟨⟨$g⟩⟩F $+"}, .extension = can_reach},
    {{"<<$g>>G $+", "⟪$g⟫G $+", "⟨⟨$g⟩⟩G $+"}, .extension = can_keep},
    {{"<<$g>>($+ U $+)", "<<$g>>[$+ U $+]", "⟪$g⟫($+ U $+)"}, .extension = can_until},
    {{"<<$g>>($+ R $+)", "<<$g>>[$+ R $+]", "⟨⟨$g⟩⟩($+ R $+)"}, .extension = can_release},
    {{"[[$g]]X $+", "⟦$g⟧X $+"}, .holds = cannot_avoid},
    {{"[[$g]]F $+", "⟦$g⟧F $+"}, .extension = must_allow_reaching},
    {{"[[$g]]G $+", "⟦$g⟧G $+"}, .extension = must_allow_keeping},
    {.spellings = {NULL}},
};

static void add_profiles(world *w, uint64_t *seed, int x) {
    graph *move = &w->relations[w->modality_count].meant;
    graph *outcome = &w->relations[w->modality_count + 1].meant;
    int elements[MAX_PROFILES];
    mask playable = 0;
    for (int profile = 0; profile < MAX_PROFILES; profile++) {
        if (!is_playable(w, x, (unsigned)profile))
            continue;
        playable |= only(profile);
        elements[profile] = add_element(w);
        w->outcomes[x][profile] = pick_member(seed, w->domain);
        move->from[x] |= only(elements[profile]);
        outcome->from[elements[profile]] = only(w->outcomes[x][profile]);
    }
    for (int player = 0; player < w->modality_count; player++)
        EACH (one, playable)
            EACH (other, playable)
                if (has((mask)one, player) == has((mask)other, player))
                    w->relations[player].meant.from[elements[one]] |= only(elements[other]);
}

static void draw_game(world *w, uint64_t *seed) {
    static const char *const PLAYERS[] = {"a", "b", "c"};
    world_start(w, seed, 4);
    for (; w->modality_count < 3; w->modality_count++) {
        add_relation(w, PLAYERS[w->modality_count]);
        w->relations[w->modality_count].is_classes = pick(seed, 4);
    }
    add_relation(w, "move");
    add_relation(w, "outcome");
    EACH (x, w->domain) {
        w->players_with_choice[x] = (unsigned)pick(seed, MAX_PROFILES);
        add_profiles(w, seed, x);
    }
}

const textbook HIGHER_ORDER_BOOKS[] = {
    {"neighbourhood",
     draw_neighbourhoods,
     {LATTICE, BOOLEAN, NEIGHBOURHOODS},
     .valid = {"[](p & q) <-> [](q & p)", "<](p & q) -> <]p", "[]p -> <]p"},
     .invalid = {"[](p & q) -> []p", "<]p & <]q -> <](p & q)", "[]true"}},
    {"counterfactual",
     draw_spheres,
     {LATTICE, BOOLEAN, COUNTERFACTUALS},
     .valid = {"(p []-> q) -> p -> q", "p & q -> (p []-> q)", "(p =< q) | (q =< p)"},
     .invalid = {"(p []-> q) -> (~q []-> ~p)", "(p []-> q) | (p []-> ~q)"}},
    {"coalition",
     draw_game,
     {LATTICE, BOOLEAN, ABILITIES},
     .valid = {"<<a>>p & <<b>>q -> <<a,b>>(p & q)", "~<<>>~p -> <<a,b,c>>p"},
     .invalid = {"<<a>>p & <<a>>q -> <<a>>(p & q)", "<<a>>p | <<b,c>>~p"}},
    {"atl",
     draw_game,
     {LATTICE, BOOLEAN, STRATEGIES},
     .valid = {"<<a>>G p <-> p & <<a>>X <<a>>G p", "<<a>>(p U q) -> <<a,b>>F q"},
     .invalid = {"<<a,b>>F p -> <<a>>F p"}},
    {.logic = NULL},
};
