/* pdl and mu. */
#include "textbook.h"

static mask choice(const situation *s, int x) {
    return s->r.from[x] | s->s.from[x];
}

static mask iteration(const situation *s, int x) {
    return closed(s->w, s->r, GMC_CLOSE_REFLEXIVE | GMC_CLOSE_TRANSITIVE).from[x];
}

static mask converse(const situation *s, int x) {
    mask sources = 0;
    EACH (y, s->w->domain)
        sources |= has(s->r.from[y], x) ? only(y) : 0;
    return sources;
}

static const connective REGULAR_PROGRAMS[] = {
    {{"$r + $r", "$r ∪ $r"}, .leads_to = choice, .commutes = true},
    {{"$r*"}, .leads_to = iteration},
    {{"$r^"}, .leads_to = converse},
    {.spellings = {NULL}},
};

/* A monotone function on n states is stationary after n steps. */
static mask approximated(const situation *s, mask start) {
    world w = *s->w;
    mask *value = &w.bound[s->f->slot];
    *value = start;
    for (int step = 0; step < w.state_count; step++)
        *value = extension_of(&w, s->f->formulas[0]);
    return *value;
}

static mask least(const situation *s) {
    return approximated(s, 0);
}

static mask greatest(const situation *s) {
    return approximated(s, s->w->domain);
}

static const connective FIXPOINTS[] = {
    {{"mu $X. $+", "μ $X. $+"}, .extension = least},
    {{"nu $X. $+", "ν $X. $+"}, .extension = greatest},
    {.spellings = {NULL}},
};

const textbook DYNAMIC_BOOKS[] = {
    {"pdl",
     draw_kripke_model,
     {LATTICE, BOOLEAN, MODAL},
     {STRUCTURED_PROGRAMS, REGULAR_PROGRAMS},
     .valid = {"p & [r*](p -> [r]p) -> [r*]p", "p -> [r]<r^>p"},
     .invalid = {"<(r + s)*>p -> <r*; s*>p"}},
    {"mu",
     draw_kripke_model,
     {FIXPOINTS, BOOLEAN, LATTICE, MODAL},
     {REGULAR_PROGRAMS},
     .valid = {"(mu X. nu Y. p & <r>Y | <r>X) -> nu Y. mu X. p & <r>Y | <r>X"},
     .invalid = {"(nu X. p | <r>X) -> mu X. p | <r>X"}},
    {.logic = NULL},
};
